package dev.ringway.edge.cache;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Unsafe requests whose answer was never seen. The origin may still be applying one, and a GET that
 * overtakes it would store the old version. So its URL is removed at once, and again each time that
 * the change has become twice as old.
 */
final class UnansweredChanges {
  private static final int MAX_URLS = 4096;
  private static final long FIRST_MILLIS = 1000;
  private static final long OLDEST_MILLIS = 120_000;

  private record Changed(String authority, String target) {}

  private record Schedule(long since, long due) {}

  private final Purges purges;
  private final Map<Changed, Schedule> schedules = new ConcurrentHashMap<>();

  UnansweredChanges(Purges purges) {
    this.purges = purges;
  }

  void add(String authority, String target, long now) {
    purges.removeUrl(authority, target);
    if (Key.fits(authority, target) && schedules.size() < MAX_URLS) {
      schedules.put(new Changed(authority, target), new Schedule(now, now + FIRST_MILLIS));
    }
  }

  void removeDueUrls(long now) {
    schedules.forEach(
        (url, schedule) -> {
          if (schedule.due <= now) {
            purges.removeUrl(url.authority, url.target);
            long age = now - schedule.since;
            if (age >= OLDEST_MILLIS) {
              schedules.remove(url, schedule);
            } else {
              schedules.replace(url, schedule, new Schedule(schedule.since, now + age));
            }
          }
        });
  }
}
