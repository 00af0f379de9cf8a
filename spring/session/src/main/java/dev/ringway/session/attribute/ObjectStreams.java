package dev.ringway.session.attribute;

import java.io.IOException;
import java.io.InputStream;
import java.io.InvalidClassException;
import java.io.InvalidObjectException;
import java.io.NotSerializableException;
import java.io.ObjectInputFilter;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.ObjectStreamClass;
import java.io.OutputStream;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** Java's object streams, held to the allowed types. */
final class ObjectStreams {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_ARRAY_LENGTH = 1 << 20;
  private static final String NO_PROXIES =
      "it holds a dynamic proxy that is no singleton bean; make the field that holds it transient";

  static final String TOO_DEEP = "its objects nest more than " + MAX_DEPTH + " deep; flatten it";

  private static final Map<String, Class<?>> STAND_INS =
      Map.of(
          FieldCopy.class.getName(), FieldCopy.class, SharedName.class.getName(), SharedName.class);

  private ObjectStreams() {}

  static final class Out extends ObjectOutputStream {
    private static final StackTraceElement[] NO_TRACE = {};

    private final AllowedTypes allowed;
    private final IdentityHashMap<Object, String> sharedNames;
    private final List<Object> failedLogins = new ArrayList<>();

    Out(OutputStream bytes, AllowedTypes allowed, SharedObjects shared) throws IOException {
      super(bytes);
      this.allowed = allowed;
      sharedNames = shared.names();
      enableReplaceObject(true);
    }

    @Override
    protected void annotateClass(Class<?> type) throws IOException {
      if (!STAND_INS.containsKey(type.getName())) {
        allowed.require(type);
      }
    }

    @Override
    protected void annotateProxyClass(Class<?> type) throws IOException {
      throw new InvalidClassException(NO_PROXIES);
    }

    @Override
    protected @Nullable Object replaceObject(Object object) throws IOException {
      Class<?> type = object.getClass();
      String sharedName = sharedNames.get(object);
      if (sharedName != null) {
        return new SharedName(sharedName);
      } else if (type == StackTraceElement[].class) {
        // A failed login leaves its exception in the session. The trace alone would fill a cookie.
        return NO_TRACE;
      } else if (object instanceof Throwable failure) {
        noteFailedLogin(failure);
        return allowed.allows(type) ? failure : new RuntimeException(failure.toString());
      } else if (isFailedLogin(object)) {
        return null;
      } else if (type == FieldCopy.class) {
        throw new InvalidObjectException(
            "its objects refer back to each other through a collection; make their classes Serializable, and their superclasses");
      } else if (FieldCopy.isNeededFor(type) && FieldCopy.canCopy(type, allowed)) {
        return new FieldCopy(object);
      } else if (object instanceof Serializable) {
        return object;
      }
      throw new NotSerializableException(
          "%s is neither Serializable nor a class of the application; make the field that holds it transient, or add its package to allowed-packages"
              .formatted(type.getName()));
    }

    /** Spring Security's exceptions hold the attempt that failed, with the password as typed. */
    private void noteFailedLogin(Throwable failure) {
      Method getter = ReflectionUtils.findMethod(failure.getClass(), "getAuthenticationRequest");
      Object attempt = getter == null ? null : ReflectionUtils.invokeMethod(getter, failure);
      if (attempt != null) {
        failedLogins.add(attempt);
      }
    }

    @SuppressWarnings("ReferenceEquality") // the very object
    private boolean isFailedLogin(Object object) {
      return !failedLogins.isEmpty() && failedLogins.stream().anyMatch(login -> login == object);
    }
  }

  static final class In extends ObjectInputStream {
    final AllowedTypes allowed;
    private final SharedObjects shared;

    In(InputStream bytes, AllowedTypes allowed, SharedObjects shared) throws IOException {
      super(bytes);
      this.allowed = allowed;
      this.shared = shared;
      enableResolveObject(true);
      setObjectInputFilter(In::checkLimits);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description)
        throws IOException, ClassNotFoundException {
      Class<?> standIn = STAND_INS.get(description.getName());
      return standIn != null ? standIn : allowed.load(description.getName());
    }

    @Override
    protected Object resolveObject(Object object) throws IOException {
      if (!(object instanceof SharedName reference)) {
        return object;
      }
      Object original = shared.named(reference.name());
      if (original == null) {
        throw new InvalidObjectException("there is no bean '%s'".formatted(reference.name()));
      }
      return original;
    }

    @Override
    protected Class<?> resolveProxyClass(String[] interfaces) throws IOException {
      throw new InvalidClassException(NO_PROXIES);
    }

    private static ObjectInputFilter.Status checkLimits(ObjectInputFilter.FilterInfo read) {
      if (read.depth() > MAX_DEPTH) {
        throw new IllegalStateException(TOO_DEEP);
      }
      return read.arrayLength() > MAX_ARRAY_LENGTH
          ? ObjectInputFilter.Status.REJECTED
          : ObjectInputFilter.Status.ALLOWED;
    }
  }
}
