package dev.aragonite.calcite.translate;

import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.CallModifiers;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.Types;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.UnresolvedFunction;
import dev.aragonite.expression.builtin.HigherOrderFunction;
import dev.aragonite.expression.builtin.Lambda;
import dev.aragonite.expression.builtin.LambdaVariable;
import dev.aragonite.expression.unresolved.Malformed;
import dev.aragonite.expression.unresolved.NamedGenerator;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.OneRowRelation;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.unresolved.UnresolvedAggregate;
import dev.aragonite.plan.write.UnresolvedProposedRows;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Util;

/** Translates the nodes that only our own parser makes. */
final class ConstructTranslator {
  private static final String ELEMENT = "$element";

  private final Translation translation;

  ConstructTranslator(Translation translation) {
    this.translation = translation;
  }

  Expression expression(Construct construct, SqlCall call) {
    Origin origin = translation.origin(call);
    return switch (construct) {
      case TYPED_NUMBER -> number(call.operand(0), call.operand(1), origin);
      case COLUMN_NAMES -> generator(call.operand(0), call.operand(1), false);
      case STAR_EXCEPT, STAR_REPLACE -> star(call, construct == Construct.STAR_REPLACE);
      case INPUT_COLUMN ->
          UnresolvedStar.at(
              origin, call.<SqlLiteral>operand(0).getValueAs(BigDecimal.class).longValue());
      case SLICE ->
          new UnresolvedFunction(
              origin,
              List.of("$a slice"),
              null,
              translation.expressions(
                  call.getOperandList().stream().filter(Objects::nonNull).toList()),
              CallModifiers.NONE);
      case FOR_ANY, FOR_ALL -> quantified(call.operand(0), construct == Construct.FOR_ALL, origin);
      default ->
          new Malformed(
              ErrorClass.UNSUPPORTED_FEATURE.at(origin, "Here, " + call.getOperator().getName()));
    };
  }

  LogicalPlan relation(Construct construct, SqlCall call) {
    return switch (construct) {
      case LATERAL_VIEW, LATERAL_VIEW_OUTER ->
          lateralView(call, construct == Construct.LATERAL_VIEW_OUTER);
      case PROPOSED_ROWS ->
          new UnresolvedProposedRows(translation.origin(call), translation.query(call.operand(0)));
      case TARGET -> translation.target(call.operand(0));
      case PIPED -> piped(call.operand(0));
      default -> QueryTranslator.unsupported(call, translation);
    };
  }

  private Expression number(SqlLiteral literal, SqlDataTypeSpec suffix, Origin origin) {
    Types types = translation.types();
    BigDecimal value = literal.getValueAs(BigDecimal.class);
    SqlTypeName type = SqlTypeName.valueOf(suffix.getTypeName().getSimple());
    if (type == SqlTypeName.DECIMAL) {
      int scale = Math.max(0, value.scale());
      long digits = Math.max(scale, (long) value.precision() - value.scale() + scale);
      if (digits <= types.factory().getTypeSystem().getMaxPrecision(type)) {
        return new Literal(origin, value.setScale(scale), types.decimal((int) digits, scale));
      }
    } else if (SqlTypeName.APPROX_TYPES.contains(type)) {
      double near = type == SqlTypeName.REAL ? value.floatValue() : value.doubleValue();
      if (Double.isFinite(near)) {
        return new Literal(origin, near, types.of(type));
      }
    } else if (value.toBigInteger().bitLength()
        < (type == SqlTypeName.TINYINT
            ? Byte.SIZE
            : type == SqlTypeName.SMALLINT ? Short.SIZE : Long.SIZE)) {
      return new Literal(origin, value, types.of(type));
    }
    return new Malformed(
        ErrorClass.INVALID_LITERAL.at(
            origin, "The number " + value + " is out of the range of " + type));
  }

  private Expression generator(SqlNode call, SqlNodeList names, boolean outer) {
    return new NamedGenerator(
        translation.origin(call),
        translation.expression(call),
        SqlIdentifier.simpleNames(names),
        outer);
  }

  /** A star with a list, which is of the columns to leave out or of values under their names. */
  Expression star(SqlCall call, boolean replaces) {
    List<UnresolvedAttribute> excluded = new ArrayList<>();
    List<UnresolvedStar.Replacement> replacements = new ArrayList<>();
    for (SqlNode item : call.<SqlNodeList>operand(1)) {
      if (replaces) {
        SqlCall as = (SqlCall) item;
        replacements.add(
            new UnresolvedStar.Replacement(
                translation.expression(as.operand(0)), translation.column(as.operand(1))));
      } else {
        excluded.add(translation.column(item));
      }
    }
    return new UnresolvedStar(
        translation.origin(call),
        Util.skipLast(call.<SqlIdentifier>operand(0).names),
        excluded,
        replacements);
  }

  /** A column is tested against each of a list. Any other value is written once, in a lambda. */
  private Expression quantified(SqlCall test, boolean all, Origin origin) {
    SqlOperator operator = test.getOperator();
    Expression value = translation.expression(test.operand(0));
    SqlNode right = test.operand(1);
    Expression array;
    if (right instanceof SqlNodeList list) {
      List<Expression> items = translation.expressions(list);
      if (value instanceof UnresolvedAttribute || items.size() == 1) {
        List<Expression> tests =
            Nodes.map(items, item -> UnresolvedFunction.of(origin, operator, value, item));
        return tests.size() == 1
            ? tests.get(0)
            : UnresolvedFunction.of(
                origin, all ? SqlStdOperatorTable.AND : SqlStdOperatorTable.OR, tests);
      }
      array = UnresolvedFunction.of(origin, SqlStdOperatorTable.ARRAY_VALUE_CONSTRUCTOR, items);
    } else {
      array =
          translation.expression(
              right.isA(SqlKind.QUERY)
                  ? SqlStdOperatorTable.ARRAY_QUERY.createCall(right.getParserPosition(), right)
                  : right);
    }
    List<String> name =
        operator instanceof SqlUnresolvedFunction ? List.of(operator.getName()) : null;
    Expression body =
        new UnresolvedFunction(
            origin,
            name,
            name == null ? operator : null,
            List.of(value, UnresolvedAttribute.of(ELEMENT)),
            CallModifiers.NONE);
    return new HigherOrderFunction(
        origin,
        all ? HigherOrderFunction.Form.FORALL : HigherOrderFunction.Form.EXISTS,
        List.of(
            array,
            new Lambda(origin, List.of(new LambdaVariable(origin, ELEMENT, 0, null)), body)));
  }

  private LogicalPlan lateralView(SqlCall view, boolean outer) {
    Origin origin = translation.origin(view.operand(1));
    SqlNode input = view.getOperandList().get(0);
    Expression generator = new UnresolvedAlias(generator(view.operand(1), view.operand(3), outer));
    List<String> name =
        view.getOperandList().get(2) instanceof SqlIdentifier table ? table.names : List.of();
    LogicalPlan rows =
        new SubqueryAlias(
            origin, name, new Project(origin, List.of(generator), new OneRowRelation(origin)));
    return input == null
        ? rows
        : new Join(
            translation.origin(view),
            JoinType.INNER,
            true,
            translation.relation(input),
            rows,
            List.of(),
            translation.types());
  }

  /** A query that only filters or sorts leaves every name as it was. */
  private LogicalPlan piped(SqlNode query) {
    LogicalPlan plan = translation.query(query);
    LogicalPlan select = plan instanceof Sort sort ? sort.child() : plan;
    if (select instanceof Project project
        && project.items().size() == 1
        && project.items().get(0) instanceof UnresolvedStar star
        && star.isPlain()
        && !(project.child() instanceof UnresolvedAggregate
            || project.child() instanceof OneRowRelation)
        && !(project.child() instanceof Filter filter && filter.clause() != Filter.Clause.WHERE)
        && !(plan.holds(NodeKind.UNRESOLVED_ORDINAL)
            || (select != plan && plan.holds(NodeKind.FUNCTION_NAME)))) {
      return plan instanceof Sort sort ? sort.withChild(project.child()) : project.child();
    }
    return SubqueryAlias.keepingQualifiers(plan);
  }
}
