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
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.util.ReflectionUtils;

/** Java's object streams, held to the allowed types. */
final class ObjectStreams {
  private static final int MAX_DEPTH = 200;
  private static final int MAX_ARRAY_LENGTH = 1 << 20;
  private static final String NO_PROXIES =
      "it holds a dynamic proxy, such as an injected bean; make the field that holds it transient";

  static final String TOO_DEEP = "its objects nest more than " + MAX_DEPTH + " deep; flatten it";

  private ObjectStreams() {}

  static final class Out extends ObjectOutputStream {
    private static final StackTraceElement[] NO_TRACE = {};

    private final AllowedTypes allowed;
    private final List<Object> failedLogins = new ArrayList<>();

    Out(OutputStream bytes, AllowedTypes allowed) throws IOException {
      super(bytes);
      this.allowed = allowed;
      enableReplaceObject(true);
    }

    @Override
    protected void annotateClass(Class<?> type) throws IOException {
      if (type != FieldCopy.class) {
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
      if (type == StackTraceElement[].class) {
        // A failed login leaves its exception in the session. The trace alone would fill a cookie.
        return NO_TRACE;
      } else if (object instanceof Throwable failure) {
        noteFailedLogin(failure);
        return allowed.allows(type) ? failure : new RuntimeException(failure.toString());
      } else if (isFailedLogin(object)) {
        return null;
      } else if (type == FieldCopy.class) {
        throw new InvalidObjectException(
            "its objects refer back to each other through a collection; make their classes Serializable");
      } else if (object instanceof Serializable) {
        return object;
      } else if (FieldCopy.canCopy(type, allowed)) {
        return new FieldCopy(object);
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

    In(InputStream bytes, AllowedTypes allowed) throws IOException {
      super(bytes);
      this.allowed = allowed;
      setObjectInputFilter(In::checkLimits);
    }

    @Override
    protected Class<?> resolveClass(ObjectStreamClass description)
        throws IOException, ClassNotFoundException {
      String name = description.getName();
      return name.equals(FieldCopy.class.getName()) ? FieldCopy.class : allowed.load(name);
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
