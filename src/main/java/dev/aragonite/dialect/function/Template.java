package dev.aragonite.dialect.function;

import java.lang.reflect.Method;
import java.util.List;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/** An expression in a row of the table. */
sealed interface Template {
  /** {@code $1} for position 0; {@code $*}, which is all operands, for -1. */
  record Operand(int position) implements Template {}

  record Constant(@Nullable Object value) implements Template {}

  record Converted(Template value, TypePattern type) implements Template {}

  /** A call of one of Calcite's operators, or else of the table's function of that name. */
  record Applied(String name, @Nullable SqlOperator operator, List<Template> operands)
      implements Template {}

  /** A static method, or a method of the first operand. */
  record Implemented(Class<?> owner, String name) implements Template {}

  /** A method that takes a {@link CallSite} and gives the typed call. */
  record Typing(Method method) implements Template {}
}
