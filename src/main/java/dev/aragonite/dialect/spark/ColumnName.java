package dev.aragonite.dialect.spark;

import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.SortOrder;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedField;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.window.WindowExpression;
import dev.aragonite.expression.window.WindowFrame;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.plan.Subquery;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.fun.SqlLibraryOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.util.NlsString;
import org.apache.calcite.util.Util;

/** Writes an expression that is not resolved yet as Spark does in the name of a column. */
final class ColumnName {
  /** What is nested deeper is written as dots. */
  private static final int DEEPEST = 100;

  private static final Set<String> IN_CAPITALS =
      Set.of(
          "RANK DENSE_RANK PERCENT_RANK ACOS ACOSH ASIN ASINH ATAN ATAN2 ATANH CBRT CEIL COS COSH COT CSC DEGREES E EXP EXPM1 FLOOR HYPOT IF LOG LOG10 LOG1P LOG2 PI POWER RADIANS SEC SIGNUM SIN SINH SQRT TAN TANH"
              .split(" "));

  private static final Map<String, String> TYPES =
      Map.of(
          "INTEGER",
          "INT",
          "VARCHAR",
          "STRING",
          "REAL",
          "FLOAT",
          "VARBINARY",
          "BINARY",
          "DECIMAL(10)",
          "DECIMAL(10,0)");

  private static final Set<String> OVER_ROWS =
      Set.of("row_number", "rank", "dense_rank", "percent_rank", "ntile");

  private final StringBuilder out = new StringBuilder();
  private int depth;

  private ColumnName() {}

  /** A column keeps its name under a cast. An empty name would be a star to Calcite. */
  static String of(Expression item) {
    if (item instanceof UnresolvedFunction cast
        && isCast(cast)
        && cast.children().get(0) instanceof UnresolvedAttribute column) {
      return column.name();
    }
    ColumnName name = new ColumnName();
    name.write(item);
    return name.out.isEmpty() ? "''" : name.out.toString();
  }

  private static boolean isCast(UnresolvedFunction call) {
    return call.operator() == SqlStdOperatorTable.CAST
        || call.operator() == SqlLibraryOperators.TRY_CAST;
  }

  /** Each part is an expression, a list of them to put commas between, or text. */
  private void add(Object... parts) {
    for (Object part : parts) {
      if (part instanceof Expression value) {
        write(value);
      } else if (part instanceof List<?> list) {
        for (int i = 0; i < list.size(); i++) {
          add(i == 0 ? "" : ", ", list.get(i));
        }
      } else {
        out.append(part);
      }
    }
  }

  private void write(Expression value) {
    if (++depth > DEEPEST) {
      add("...");
    } else if (value instanceof UnresolvedAttribute column) {
      add(column.name());
    } else if (value instanceof UnresolvedFunction call) {
      call(call);
    } else if (value instanceof Literal literal) {
      add(literal(literal));
    } else if (value instanceof UnresolvedField field) {
      add(field.child(), ".", field.name());
    } else if (value instanceof Alias alias) {
      add(alias.child(), " AS ", alias.name());
    } else if (value instanceof Subquery query) {
      switch (query.form()) {
        case EXISTS -> add("exists()");
        case IN -> add("(", query.children(), " IN (listquery()))");
        default -> add("scalarsubquery()");
      }
    } else if (value instanceof WindowExpression window) {
      window(window);
    } else if (value instanceof SortOrder key) {
      boolean first =
          key.nulls() == SortOrder.Nulls.DEFAULT
              ? !key.isDescending()
              : key.nulls() == SortOrder.Nulls.FIRST;
      add(
          key.child(),
          key.isDescending() ? " DESC" : " ASC",
          first ? " NULLS FIRST" : " NULLS LAST");
    } else if (value instanceof Lambda lambda) {
      add("lambdafunction(", Util.last(lambda.children()), ")");
    } else if (value instanceof SyntaxOperand) {
      String words = value.prettyString().replace(", ", ",");
      add(TYPES.getOrDefault(words, words));
    } else {
      add(value.children().isEmpty() ? value.prettyString() : value.children());
    }
    depth--;
  }

  private static String literal(Literal literal) {
    if (literal.value() instanceof ByteString bytes) {
      return "X'" + bytes.toString().toUpperCase(Locale.ROOT) + "'";
    }
    return literal.value() instanceof NlsString text
        ? text.getValue()
        : literal.value() == null ? "NULL" : literal.prettyString();
  }

  private void call(UnresolvedFunction call) {
    SqlOperator operator = call.operator();
    List<Expression> operands = CallClause.argumentsOf(call);
    if (operator != null) {
      operation(operator, operands);
      return;
    }
    String name = Util.last(call.name()).toLowerCase(Locale.ROOT);
    if (!Character.isLetter(name.charAt(0)) || name.equals("div")) {
      symbolic(name, operands);
      return;
    }
    String capitals = name.toUpperCase(Locale.ROOT);
    add(
        IN_CAPITALS.contains(capitals) ? capitals : name,
        call.modifiers().distinct() ? "(DISTINCT " : "(");
    add(operands.isEmpty() && name.equals("count") ? "1" : operands, ")");
    for (Expression condition : CallClause.operandsOf(call, CallClause.Role.FILTER)) {
      add(" FILTER (WHERE ", condition, ")");
    }
  }

  private void symbolic(String symbol, List<Expression> operands) {
    if (operands.size() < 2) {
      add(
          symbol.equals("~") ? symbol : "(" + symbol + " ",
          operands,
          symbol.equals("~") ? "" : ")");
      return;
    }
    add("(".repeat(operands.size() - 1), operands.get(0));
    Util.skip(operands).forEach(operand -> add(" " + symbol + " ", operand, ")"));
  }

  private void operation(SqlOperator operator, List<Expression> operands) {
    String name = operator.getName();
    boolean negated =
        name.startsWith("NOT ")
            || operator.getKind() == SqlKind.NOT_EQUALS
            || operator.getKind() == SqlKind.IS_DISTINCT_FROM;
    add(negated ? "(NOT " : "");
    switch (operator.getKind()) {
      case NOT_EQUALS -> symbolic("=", operands);
      case IS_DISTINCT_FROM, IS_NOT_DISTINCT_FROM -> symbolic("<=>", operands);
      case CAST, SAFE_CAST -> add(name, "(", operands.get(0), " AS ", operands.get(1), ")");
      case ITEM -> add(operands.get(0), "[", operands.get(1), "]");
      case IN, NOT_IN -> add("(", operands.get(0), " IN (", Util.skip(operands), "))");
      case BETWEEN -> add("between(", operands, ")");
      case LIKE ->
          add(operands.get(0), name.endsWith("ILIKE") ? " ILIKE " : " LIKE ", operands.get(1));
      case EXTRACT -> add("extract(", operands.get(0), " FROM ", operands.get(1), ")");
      case TRIM -> add("trim(", Util.last(operands), ")");
      case CASE -> cases(operands);
      default -> {
        switch (operator == SqlStdOperatorTable.CONCAT
            ? SqlSyntax.FUNCTION
            : operator.getSyntax()) {
          case BINARY, PREFIX -> symbolic(name, operands);
          case POSTFIX -> add("(", operands, " " + name + ")");
          default ->
              add(
                  name.equals("||") ? "concat" : name.replace("NOT ", "").toLowerCase(Locale.ROOT),
                  "(",
                  operands,
                  ")");
        }
      }
    }
    add(negated ? ")" : "");
  }

  private void cases(List<Expression> operands) {
    add("CASE");
    for (int i = operands.size() % 2 == 0 ? 1 : 0; i + 2 < operands.size(); i += 2) {
      add(" WHEN ", operands.get(i), " THEN ", operands.get(i + 1));
    }
    if (!(Util.last(operands) instanceof Literal literal && literal.value() == null)) {
      add(" ELSE ", Util.last(operands));
    }
    add(" END");
  }

  private void window(WindowExpression window) {
    WindowSpec spec = window.spec();
    add(window.function(), " OVER (", spec.base() == null ? "" : spec.base() + " ");
    if (!spec.partition().isEmpty()) {
      add("PARTITION BY ", spec.partition(), " ");
    }
    if (!spec.order().isEmpty()) {
      add("ORDER BY ", spec.order(), " ");
    }
    boolean overRows =
        window.function() instanceof UnresolvedFunction call
            && OVER_ROWS.contains(String.join(".", call.name()).toLowerCase(Locale.ROOT));
    WindowFrame frame = spec.frame();
    if (frame != null) {
      add(frame.prettyString(), ")");
    } else {
      add(
          overRows || spec.order().isEmpty() ? "ROWS" : "RANGE",
          " BETWEEN UNBOUNDED PRECEDING AND ");
      add(spec.order().isEmpty() ? "UNBOUNDED FOLLOWING)" : "CURRENT ROW)");
    }
  }
}
