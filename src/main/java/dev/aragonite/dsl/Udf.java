package dev.aragonite.dsl;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.objects.UpCast;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/**
 * A Java function for use in columns. A primitive class, such as {@code int.class}, says that the
 * value is never null: for NULL in such a parameter the function is not called, and the result is
 * NULL.
 */
@API(status = API.Status.STABLE)
public final class Udf {
  private final String name;
  private final JavaFunction function;

  private Udf(String name, JavaFunction function) {
    this.name = name;
    this.function = function;
  }

  public static <A, R> Udf of(
      String name, Class<A> parameter, Class<R> result, Function<A, R> body) {
    return of(name, List.of(parameter), result, arguments -> body.apply(argument(arguments, 0)));
  }

  public static <A, B, R> Udf of(
      String name, Class<A> first, Class<B> second, Class<R> result, BiFunction<A, B, R> body) {
    return of(
        name,
        List.of(first, second),
        result,
        arguments -> body.apply(argument(arguments, 0), argument(arguments, 1)));
  }

  /**
   * A function of any number of parameters. It must give the same result for the same arguments.
   */
  public static Udf of(
      String name,
      List<Class<?>> parameters,
      Class<?> result,
      Function<List<@Nullable Object>, ?> body) {
    return new Udf(name, new JavaFunction(name, List.copyOf(parameters), result, body));
  }

  /** The analyzer has checked the argument against the parameter's class. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
  private static <A> A argument(List<@Nullable Object> arguments, int position) {
    return (A) arguments.get(position);
  }

  /** A call. Each argument must fit its parameter without loss. */
  public Column apply(Column... arguments) {
    List<Column> columns = List.of(arguments);
    List<Class<?>> parameters = function.parameterClasses();
    if (columns.size() != parameters.size()) {
      throw ErrorClass.INVALID_CALL
          .at(Origin.NONE, name, "takes " + parameters.size() + " arguments, not " + columns.size())
          .toException();
    }
    return new Column(
        terms ->
            UnresolvedFunction.of(
                Origin.NONE,
                function.operator(terms.types()),
                IntStream.range(0, columns.size())
                    .<Expression>mapToObj(
                        i ->
                            new UpCast(
                                columns.get(i).value(terms),
                                parameters.get(i),
                                name + " parameter " + (i + 1),
                                false))
                    .toList()),
        () -> name + "(" + Column.join(columns) + ")");
  }
}
