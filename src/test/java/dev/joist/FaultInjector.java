package dev.joist;

import dev.joist.storage.FileStore;
import dev.joist.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** A layer over a run's file systems that acts just before chosen operations, in any task too. */
public final class FaultInjector implements UnaryOperator<Storage> {
  /** Stores are serialized into tasks, which find their way back here. */
  private static final Map<UUID, FaultInjector> ALL = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();
  private final AtomicInteger trips = new AtomicInteger();
  private final Predicate<Call> chosen;
  private final int most;
  private final Action action;

  /** An operation of {@link Storage}, with its arguments as text. */
  public record Call(String operation, String arguments) {
    public boolean is(String name, String argumentPattern) {
      return operation.equals(name) && arguments.matches(".*" + argumentPattern + ".*");
    }

    /** Whether a class of this simple name is among the callers. */
    public boolean within(String type) {
      return StackWalker.getInstance()
          .walk(
              frames ->
                  frames.anyMatch(frame -> frame.getClassName().matches(".*\\." + type + "\\b.*")));
    }
  }

  public interface Action {
    void run() throws Exception;
  }

  private FaultInjector(Predicate<Call> chosen, int most, Action action) {
    this.chosen = chosen;
    this.most = most;
    this.action = action;
    ALL.put(id, this);
  }

  static FaultInjector once(Predicate<Call> chosen, Action action) {
    return new FaultInjector(chosen, 1, action);
  }

  public static FaultInjector always(Predicate<Call> chosen, Action action) {
    return new FaultInjector(chosen, Integer.MAX_VALUE, action);
  }

  static Action failing(String message) {
    return () -> {
      throw new IOException(message);
    };
  }

  boolean tripped() {
    return trips.get() > 0;
  }

  @Override
  public Storage apply(Storage storage) {
    return (Storage)
        Proxy.newProxyInstance(
            Storage.class.getClassLoader(),
            new Class<?>[] {FileStore.class},
            new Layer(id, storage));
  }

  private record Layer(UUID id, Storage storage) implements InvocationHandler, Serializable {
    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) throws Throwable {
      if (method.getName().equals("equals")) {
        return arguments[0] instanceof Proxy other && equals(Proxy.getInvocationHandler(other));
      }
      FaultInjector wire = ALL.get(id);
      if (wire.chosen.test(new Call(method.getName(), Arrays.toString(arguments)))
          && wire.trips.incrementAndGet() <= wire.most) {
        wire.action.run();
      }
      try {
        return method.invoke(storage, arguments);
      } catch (InvocationTargetException thrown) {
        throw thrown.getCause();
      }
    }
  }
}
