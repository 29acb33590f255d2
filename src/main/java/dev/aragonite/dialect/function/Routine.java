package dev.aragonite.dialect.function;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.base.Throwables;
import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.Lists;
import com.google.common.collect.ObjectArrays;
import dev.aragonite.expression.Expression;
import dev.aragonite.tree.Caches;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.function.Deterministic;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * A method that computes a function, with the types of one call. Generated code holds it as text,
 * so a plan runs on any Enumerable runtime. It deals with NULLs, forms and ranges for the method.
 */
public final class Routine {
  private static final int MOST_REMEMBERED_OPERANDS = 8;
  private static final Map<IdentityKey, String> DESCRIPTIONS = Caches.bounded(4096);
  private static final LoadingCache<String, Routine> ROUTINES =
      CacheBuilder.newBuilder().maximumSize(4096).build(CacheLoader.from(Routine::new));

  private final Class<?> owner;
  private final String name;
  private final boolean safe;
  private final ValueType result;
  private final List<ValueType> operands = new ArrayList<>();
  private final List<Boolean> takesNull = new ArrayList<>();
  private final Method method;
  private final List<Class<?>> parameters;
  private final boolean takesInvocation;

  private Routine(String description) {
    Iterator<String> words = Splitter.on(' ').split(description).iterator();
    this.owner = requireNonNull(classNamed(words.next()));
    this.name = words.next();
    this.safe = Boolean.parseBoolean(words.next());
    int count = Integer.parseInt(words.next());
    this.result = ValueType.read(words);
    while (words.hasNext()) {
      takesNull.add(Boolean.parseBoolean(words.next()));
      operands.add(ValueType.read(words));
    }
    this.method =
        Arrays.stream(owner.getMethods())
            .filter(each -> each.getName().equals(name) && !each.isBridge())
            .filter(each -> each.isVarArgs() || parametersOf(each).size() == count)
            .max(Comparator.comparingLong(Routine::preference))
            .orElseThrow(() -> new IllegalStateException("No method for " + description));
    this.parameters = parametersOf(method);
    this.takesInvocation = List.of(method.getParameterTypes()).contains(Invocation.class);
  }

  /** Among the platform's overloads, those for doubles and strings are meant. */
  private static long preference(Method method) {
    return parametersOf(method).stream()
        .filter(type -> type == double.class || type == String.class || type == CharSequence.class)
        .count();
  }

  private static List<Class<?>> parametersOf(Method method) {
    List<Class<?>> classes = new ArrayList<>(List.of(method.getParameterTypes()));
    classes.remove(Invocation.class);
    if (!Modifier.isStatic(method.getModifiers())) {
      classes.add(0, method.getDeclaringClass());
    }
    return classes;
  }

  static String describe(
      Class<?> owner,
      String method,
      boolean safe,
      RelDataType result,
      List<Expression> operands,
      IntPredicate takesNull) {
    if (operands.size() > MOST_REMEMBERED_OPERANDS) {
      return write(owner, method, safe, result, operands, takesNull);
    }
    Object[] parts =
        Arrays.copyOf(new Object[] {owner, method, safe, result}, 4 + 2 * operands.size());
    for (int i = 0; i < operands.size(); i++) {
      parts[4 + 2 * i] = operands.get(i).dataType();
      parts[5 + 2 * i] = takesNull.test(i);
    }
    IdentityKey key = new IdentityKey(parts);
    String known = DESCRIPTIONS.get(key);
    if (known == null) {
      known = write(owner, method, safe, result, operands, takesNull);
      DESCRIPTIONS.put(key, known);
    }
    return known;
  }

  private static String write(
      Class<?> owner,
      String method,
      boolean safe,
      RelDataType result,
      List<Expression> operands,
      IntPredicate takesNull) {
    List<String> words = new ArrayList<>();
    for (Expression operand : operands) {
      words.add(takesNull.test(words.size()) + " " + ValueType.of(operand.dataType()).write());
    }
    // A long list of operands of one type must not outgrow a constant of Java's.
    while (words.size() > 1 && Util.last(words).equals(words.get(words.size() - 2))) {
      words.remove(words.size() - 1);
    }
    words.addAll(
        0,
        List.of(
            owner.getName(),
            method,
            Boolean.toString(safe),
            Integer.toString(operands.size()),
            ValueType.of(result).write()));
    return String.join(" ", words);
  }

  /** Called by generated code. */
  @Deterministic
  public static Routine of(String description) {
    return ROUTINES.getUnchecked(description);
  }

  /** Called by generated code: the value of a scalar function. */
  public @Nullable Object apply(DataContext context, @Nullable Object[] values) {
    return lacksValue(values) ? null : compute(context, values, true);
  }

  /**
   * Called by generated code: as {@link #apply}, but a timestamp may stay a {@code LocalDateTime}.
   */
  public @Nullable Object applyUnrounded(DataContext context, @Nullable Object[] values) {
    return lacksValue(values) ? null : compute(context, values, false);
  }

  /** Called by generated code: keeps a row of a group, unless it is to be skipped. */
  public void add(List<@Nullable Object[]> rows, boolean passes, @Nullable Object[] values) {
    if (passes && !lacksValue(values)) {
      rows.add(values);
    }
  }

  /**
   * Called by generated code: the value of an aggregate function, which is NULL for no rows. A
   * {@code List} or {@code double[]} parameter gets a column, and any other the first row's value.
   */
  public @Nullable Object fold(DataContext context, List<@Nullable Object[]> rows) {
    if (rows.isEmpty()) {
      return null;
    }
    @Nullable Object[] columns = rows.get(0).clone();
    for (int i = 0; i < columns.length; i++) {
      int position = i;
      if (parameters.get(i) == List.class) {
        columns[i] = Lists.transform(rows, row -> row[position]);
      } else if (parameters.get(i) == double[].class) {
        columns[i] =
            rows.stream()
                .mapToDouble(row -> ((Number) requireNonNull(row[position])).doubleValue())
                .toArray();
      }
    }
    return compute(context, columns, true);
  }

  private boolean lacksValue(@Nullable Object[] values) {
    for (int i = 0; i < values.length; i++) {
      if (values[i] == null && !takesNull.get(Math.min(i, takesNull.size() - 1))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Object compute(DataContext context, @Nullable Object[] values, boolean stores) {
    List<@Nullable Object> arguments = new ArrayList<>(parameters.size() + 1);
    if (takesInvocation) {
      arguments.add(new Invocation(result, operands, context));
    }
    int fixed = parameters.size() - (method.isVarArgs() ? 1 : 0);
    for (int i = 0; i < fixed; i++) {
      arguments.add(argument(parameters.get(i), values[i], i));
    }
    if (method.isVarArgs()) {
      Class<?> element = parameters.get(fixed).getComponentType();
      @Nullable Object[] rest = ObjectArrays.newArray(element, values.length - fixed);
      for (int i = fixed; i < values.length; i++) {
        rest[i - fixed] = argument(element, values[i], i);
      }
      arguments.add(rest);
    }
    Object receiver = Modifier.isStatic(method.getModifiers()) ? null : arguments.remove(0);
    try {
      Object value = invoke(method, receiver, arguments.toArray());
      return !stores && value instanceof LocalDateTime ? value : Forms.stored(value, result);
    } catch (ArithmeticException | IllegalArgumentException | DateTimeException e) {
      if (safe) {
        return null;
      }
      throw e;
    }
  }

  private @Nullable Object argument(Class<?> wanted, @Nullable Object value, int position) {
    ValueType type = operands.get(Math.min(position, operands.size() - 1));
    if (value instanceof BigDecimal && type.kind() == Kind.DT && wanted != BigDecimal.class) {
      throw Forms.finerThanMillis();
    }
    Object held =
        value instanceof LocalDateTime && wanted != LocalDateTime.class
            ? Forms.stored(value, type)
            : value;
    return held == null ? null : Forms.as(wanted, held);
  }

  static @Nullable Object invoke(
      Method method, @Nullable Object receiver, @Nullable Object... arguments) {
    try {
      return method.invoke(receiver, arguments);
    } catch (InvocationTargetException e) {
      Throwable cause = requireNonNull(e.getCause());
      Throwables.throwIfUnchecked(cause);
      // The last cause gives the SQLSTATE, which must be that of a bad value.
      throw new IllegalArgumentException(method.getName() + " failed: " + cause);
    } catch (IllegalAccessException | IllegalArgumentException e) {
      throw new IllegalStateException("Cannot call " + method, e);
    }
  }

  static @Nullable Class<?> classNamed(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }
}
