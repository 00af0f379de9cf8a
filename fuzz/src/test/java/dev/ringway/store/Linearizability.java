package dev.ringway.store;

import static org.jetbrains.lincheck.datastructures.ManagedStrategyGuaranteeKt.forClasses;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.jetbrains.kotlinx.lincheck.Actor;
import org.jetbrains.kotlinx.lincheck.execution.ExecutionScenario;
import org.jetbrains.lincheck.datastructures.ModelCheckingOptions;
import org.jetbrains.lincheck.datastructures.StressOptions;

/**
 * Has Lincheck run random operations on several threads. Their results must be those of the {@link
 * StoreModel} in some order.
 */
public final class Linearizability {
  private Linearizability() {}

  /** The argument is the number of scenarios of each kind. */
  public static void main(String[] arguments) {
    int scenarios = Integer.parseInt(arguments[0]);
    // With few steps to switch between, it tries nearly every order in which locks are taken.
    interleaving(scenarios)
        .addGuarantee(forClasses(Linearizability::isInsideAShard).allMethods().treatAsAtomic())
        // Chance seldom pairs the operations that take several locks.
        .addCustomScenario(race(actor("flush"), actor("getAll")))
        .addCustomScenario(race(actor("flush"), actor("rename", 1, 0)))
        .addCustomScenario(race(actor("rename", 0, 1), actor("rename", 1, 0)))
        .check(StoreOperations.Evicting.class);
    System.out.println(scenarios + " scenarios with eviction pass, switching around the locks");
    interleaving(scenarios).check(StoreOperations.Evicting.class);
    System.out.println(scenarios + " scenarios with eviction pass, switching anywhere");
    // A resize has too many steps to choose among, so the threads race.
    new StressOptions()
        .iterations(scenarios)
        .invocationsPerIteration(50)
        .actorsBefore(0)
        .actorsPerThread(4)
        .actorsAfter(2)
        .sequentialSpecification(StoreModel.class)
        .check(StoreOperations.Resizing.class);
    System.out.println(scenarios + " scenarios with a growing index pass on racing threads");
  }

  private static ModelCheckingOptions interleaving(int scenarios) {
    return new ModelCheckingOptions()
        .iterations(scenarios)
        .invocationsPerIteration(300)
        .actorsBefore(1)
        .actorsPerThread(2)
        .actorsAfter(2)
        .addGuarantee(forClasses(Linearizability::isPlumbing).allMethods().ignore())
        .sequentialSpecification(StoreModel.Evicting.class);
  }

  private static ExecutionScenario race(Actor one, Actor other) {
    return new ExecutionScenario(
        List.of(), List.of(List.of(one), List.of(other)), List.of(actor("getAll")), null);
  }

  private static Actor actor(String operation, Object... arguments) {
    Method method =
        Stream.of(StoreOperations.class.getMethods())
            .filter(each -> each.getName().equals(operation))
            .findFirst()
            .orElseThrow();
    return new Actor(method, List.of(arguments));
  }

  private static boolean isInsideAShard(String className) {
    return Stream.of(Shard.class, Items.class, Item.class, Prefetcher.class)
        .anyMatch(type -> type.getName().equals(className));
  }

  private static boolean isPlumbing(String className) {
    return className.startsWith("java.nio.") || className.startsWith("com.dynatrace.");
  }
}
