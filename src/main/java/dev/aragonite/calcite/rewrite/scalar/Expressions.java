package dev.aragonite.calcite.rewrite.scalar;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Small operations on row expressions. */
public final class Expressions {
  private Expressions() {}

  public static boolean hasSubquery(RexNode expression) {
    Finder finder = new Finder();
    expression.accept(finder);
    return finder.subquery;
  }

  public static boolean hasSubquery(RelNode node) {
    Finder finder = new Finder();
    node.accept(finder);
    return finder.subquery;
  }

  public static boolean readsInput(RexNode expression) {
    Finder finder = new Finder();
    expression.accept(finder);
    return finder.column;
  }

  /** Whether an expression depends on its row alone, so that it can be moved and repeated. */
  public static boolean isStable(RexNode expression) {
    return RexUtil.isDeterministic(expression) && !RexOver.containsOver(expression);
  }

  /** Merges each AND or OR that stands directly in another, as Calcite requires. */
  public static RexNode flatten(RexBuilder builder, RexNode expression) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitCall(RexCall call) {
            RexNode visited = super.visitCall(call);
            return call.isA(SqlKind.AND) || call.isA(SqlKind.OR)
                ? RexUtil.flatten(builder, visited)
                : visited;
          }
        });
  }

  public static List<RexNode> conjuncts(RexNode condition) {
    return RexUtil.flattenAnd(List.of(condition));
  }

  /** A flat conjunction whose equalities compare bare columns if they can, to serve as keys. */
  public static RexNode and(RexBuilder builder, List<RexNode> conjuncts) {
    List<RexNode> flat = new ArrayList<>();
    for (RexNode conjunct : conjuncts) {
      RexNode test = withoutNullabilityCast(conjunct);
      if (test.isA(SqlKind.EQUALS) || test.isA(SqlKind.IS_NOT_DISTINCT_FROM)) {
        RexCall call = (RexCall) test;
        List<RexNode> sides =
            call.getOperands().stream().map(Expressions::withoutNullabilityCast).toList();
        test =
            sides.equals(call.getOperands()) ? call : builder.makeCall(call.getOperator(), sides);
      }
      flat.add(flatten(builder, test));
    }
    return RexUtil.composeConjunction(builder, flat);
  }

  public static RexNode withoutNullabilityCast(RexNode expression) {
    if (expression.isA(SqlKind.CAST) && ((RexCall) expression).getOperands().size() == 1) {
      RexNode operand = ((RexCall) expression).getOperands().get(0);
      if (SqlTypeUtil.equalSansNullability(operand.getType(), expression.getType())) {
        return withoutNullabilityCast(operand);
      }
    }
    return expression;
  }

  public static RexNode cast(RexBuilder builder, RexNode expression, RelDataType type) {
    if (expression.getType().equals(type)) {
      return expression;
    }
    return RexLiteral.isNullLiteral(expression) && type.isNullable()
        ? builder.makeNullLiteral(type)
        : builder.makeAbstractCast(type, expression, false);
  }

  /** {@code CASE WHEN condition THEN value END}. */
  public static RexNode when(RexBuilder builder, RexNode condition, RexNode value) {
    RelDataType type = builder.getTypeFactory().createTypeWithNullability(value.getType(), true);
    return builder.makeCall(
        type,
        SqlStdOperatorTable.CASE,
        List.of(condition, cast(builder, value, type), builder.makeNullLiteral(type)));
  }

  public static RexNode coalesce(RexBuilder builder, RexNode first, RexNode second) {
    return builder.makeCall(SqlStdOperatorTable.COALESCE, first, second);
  }

  public static RexNode exceeds(RexBuilder builder, RexNode count, int bound) {
    RexNode literal = builder.makeBigintLiteral(BigDecimal.valueOf(bound));
    return builder.makeCall(SqlStdOperatorTable.GREATER_THAN, count, literal);
  }

  public static BigDecimal number(RexLiteral literal) {
    return Objects.requireNonNull(literal.getValueAs(BigDecimal.class));
  }

  /** The expression with each column reference replaced. */
  public static RexNode substitute(RexNode expression, Function<RexInputRef, RexNode> replace) {
    return expression.accept(
        new RexShuttle() {
          @Override
          public RexNode visitInputRef(RexInputRef reference) {
            return replace.apply(reference);
          }
        });
  }

  /** Puts expressions in the place of the columns that an expression reads. */
  public static RexNode inline(RexBuilder builder, RexNode expression, List<RexNode> columns) {
    return substitute(
        expression, column -> cast(builder, columns.get(column.getIndex()), column.getType()));
  }

  /** Outer references to each column of some rows, through a correlation variable. */
  public static List<RexNode> fields(RelNode rows, CorrelationId id) {
    RexBuilder builder = rows.getCluster().getRexBuilder();
    RexNode variable = builder.makeCorrel(rows.getRowType(), id);
    return IntStream.range(0, rows.getRowType().getFieldCount())
        .mapToObj(index -> builder.makeFieldAccess(variable, index))
        .toList();
  }

  public static RexShuttle replacingOuterReferences(
      Set<CorrelationId> variables,
      Function<RexFieldAccess, RexNode> replacement,
      RexBuilder builder) {
    return new RexShuttle() {
      @Override
      public RexNode visitFieldAccess(RexFieldAccess access) {
        return access.getReferenceExpr() instanceof RexCorrelVariable variable
                && variables.contains(variable.id)
            ? cast(builder, replacement.apply(access), access.getType())
            : super.visitFieldAccess(access);
      }
    };
  }

  private static final class Finder extends RexShuttle {
    boolean subquery;
    boolean column;

    @Override
    public RexNode visitSubQuery(RexSubQuery call) {
      subquery = true;
      return super.visitSubQuery(call);
    }

    @Override
    public RexNode visitInputRef(RexInputRef reference) {
      column = true;
      return reference;
    }
  }
}
