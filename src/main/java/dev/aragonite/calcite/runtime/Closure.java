package dev.aragonite.calcite.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.linq4j.function.Function1;
import org.jspecify.annotations.Nullable;

/** A compiled lambda with the values that it has captured from one row. */
public final class Closure {
  private final Function1<Object, @Nullable Object> body;
  private final List<@Nullable Object> captured;

  private Closure(Function1<Object, @Nullable Object> body, List<@Nullable Object> captured) {
    this.body = body;
    this.captured = captured;
  }

  /** The body reads one list: the captured values, and then the arguments. */
  @SuppressWarnings("unchecked")
  public static Object closure(Object body, @Nullable Object... captured) {
    return new Closure((Function1<Object, @Nullable Object>) body, Arrays.asList(captured));
  }

  /** Gives any lambda's value one Java type. */
  public static @Nullable Object boxed(@Nullable Object value) {
    return value;
  }

  public static @Nullable Object valueAt(Object values, Object position) {
    return ((List<?>) values).get((Integer) position);
  }

  static @Nullable Object call(Object closure, @Nullable Object... arguments) {
    Closure lambda = (Closure) closure;
    List<@Nullable Object> frame = new ArrayList<>(lambda.captured.size() + arguments.length);
    frame.addAll(lambda.captured);
    Collections.addAll(frame, arguments);
    return lambda.body.apply(frame);
  }

  static boolean holds(Object closure, @Nullable Object... arguments) {
    return Boolean.TRUE.equals(call(closure, arguments));
  }
}
