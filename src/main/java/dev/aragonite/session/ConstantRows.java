package dev.aragonite.session;

import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.dialect.postgresql.StoredText;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Cast;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.InputRow;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Values;
import dev.aragonite.tree.NodeKind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * Gives the rows of a write. The constants of VALUES are read here, and only the other columns are
 * compiled: a schema file may have thousands of such statements, in types that casts cannot make.
 */
record ConstantRows(Step step, long now) {
  private static final Object NOT_CONSTANT = new Object();

  List<@Nullable Object[]> of(LogicalPlan plan, AnalyzedQuery statement) {
    if (!(plan instanceof Project project && project.child() instanceof Values values)
        || plan.contains(NodeKind.PARAMETER)) {
      return step.rows(statement.part(plan));
    }
    step.session().settings.checkFollowed();
    List<@Nullable Object[]> rows = new ArrayList<>();
    Set<Integer> computed = new TreeSet<>();
    for (List<Expression> cells : values.rows()) {
      @Nullable Object[] row = new Object[project.items().size()];
      for (int i = 0; i < row.length; i++) {
        row[i] =
            value(project.items().get(i), column -> cells.get(values.positionOf(column.exprId())));
        if (row[i] == NOT_CONSTANT) {
          computed.add(i);
        }
      }
      if (!step.session().isLoading && Arrays.asList(row).contains(StoredText.UNREAD)) {
        return step.rows(statement.part(plan));
      }
      rows.add(row);
    }
    if (computed.size() == project.items().size()) {
      return step.rows(statement.part(plan));
    }
    try {
      compute(List.copyOf(computed), project, statement, rows);
    } catch (RuntimeException e) {
      if (!step.session().isLoading
          || Definitions.diagnosticOf(e).errorClass() != ErrorClass.UNSUPPORTED_FEATURE) {
        throw e;
      }
      rows.forEach(row -> computed.forEach(position -> row[position] = StoredText.UNREAD));
    }
    return rows;
  }

  private void compute(
      List<Integer> positions,
      Project all,
      AnalyzedQuery statement,
      List<@Nullable Object[]> rows) {
    if (positions.isEmpty()) {
      return;
    }
    List<Expression> items = positions.stream().map(all.items()::get).toList();
    Iterator<@Nullable Object[]> computed =
        step.rows(statement.part(new Project(all.origin(), items, all.child()))).iterator();
    for (@Nullable Object[] row : rows) {
      @Nullable Object[] results = computed.next();
      IntStream.range(0, results.length).forEach(i -> row[positions.get(i)] = results[i]);
    }
  }

  private @Nullable Object value(Expression expression, Function<Attribute, Expression> cells) {
    if (expression instanceof Alias alias) {
      return value(alias.child(), cells);
    } else if (expression instanceof Attribute column) {
      return value(cells.apply(column), cells);
    } else if (expression instanceof Literal literal) {
      return literal.eval(InputRow.EMPTY);
    } else if (expression instanceof OperatorCall call
        && step.bindsEarly()
        && expression.children().isEmpty()) {
      return switch (call.operator().getName().toLowerCase(Locale.ROOT)) {
        case "now", "current_timestamp" -> now;
        case "gen_random_uuid", "uuid_generate_v4" -> UUID.randomUUID();
        default -> NOT_CONSTANT;
      };
    }
    return expression instanceof Cast cast && cast.mode() != Cast.Mode.SAFE
        ? converted(value(cast.child(), cells), cast)
        : NOT_CONSTANT;
  }

  private @Nullable Object converted(@Nullable Object value, Cast cast) {
    RelDataType from = cast.child().dataType();
    RelDataType to = cast.dataType();
    boolean isWholeText =
        SqlTypeUtil.isCharacter(to)
            && (to.getPrecision() < 0
                || (value instanceof String text && text.length() <= to.getPrecision()))
            && (cast.child() instanceof Literal || from.getSqlTypeName() == SqlTypeName.VARCHAR);
    if (value == null
        || value == NOT_CONSTANT
        || value == StoredText.UNREAD
        || SqlTypeUtil.equalSansNullability(from, to)) {
      return value;
    } else if ((SqlTypeUtil.isCharacter(from) && isWholeText)
        || (SqlTypeUtil.isTimestamp(from)
            && SqlTypeUtil.isTimestamp(to)
            && to.getPrecision() >= 3)) {
      return value;
    }
    boolean isReadAsText =
        SqlTypeUtil.isCharacter(from)
            ? !SqlTypeUtil.isCharacter(to)
            : SqlTypeUtil.isExactNumeric(from)
                && (SqlTypeUtil.isIntType(from)
                    ? SqlTypeUtil.isNumeric(to)
                    : SqlTypeUtil.isDecimal(to));
    return step.bindsEarly() && isReadAsText ? StoredText.read(value.toString(), to) : NOT_CONSTANT;
  }
}
