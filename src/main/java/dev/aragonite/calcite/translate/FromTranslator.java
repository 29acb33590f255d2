package dev.aragonite.calcite.translate;

import dev.aragonite.calcite.syntax.Construct;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.unresolved.UnresolvedStar;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.plan.from.Unnest;
import dev.aragonite.plan.unresolved.UnresolvedColumnAliases;
import dev.aragonite.plan.unresolved.UnresolvedUsingJoin;
import dev.aragonite.tree.FixedList;
import dev.aragonite.tree.Origin;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlAsofJoin;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlMatchRecognize;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlPivot;
import org.apache.calcite.sql.SqlSnapshot;
import org.apache.calcite.sql.SqlTableRef;
import org.apache.calcite.sql.SqlUnnestOperator;
import org.apache.calcite.sql.SqlUnpivot;
import org.apache.calcite.util.Util;

/** Translates the items of a FROM clause. */
final class FromTranslator {
  private final Translator translation;

  FromTranslator(Translator translation) {
    this.translation = translation;
  }

  LogicalPlan translate(SqlNode item) {
    translation.enter();
    LogicalPlan relation =
        item.getKind() == SqlKind.AS ? aliased((SqlCall) item) : unaliased(item, List.of());
    translation.leave();
    return isQuery(item) ? new SubqueryAlias(relation.origin(), List.of(), relation) : relation;
  }

  private static boolean isQuery(SqlNode item) {
    return item.isA(SqlKind.QUERY)
        || (item.getKind() == SqlKind.LATERAL && isQuery(((SqlCall) item).operand(0)));
  }

  private LogicalPlan unaliased(SqlNode item, List<String> columnNames) {
    LogicalPlan hosts = translation.hostRelation(item);
    if (hosts != null) {
      return hosts;
    }
    Construct construct = Construct.of(item);
    if (construct != null) {
      return new ConstructTranslator(translation).relation(construct, (SqlCall) item);
    }
    return switch (item.getKind()) {
      case IDENTIFIER ->
          new UnresolvedRelation(translation.origin(item), ((SqlIdentifier) item).names);
      case PIVOT -> PivotTranslator.pivot((SqlPivot) item, translation);
      case UNPIVOT -> PivotTranslator.unpivot((SqlUnpivot) item, translation);
      case TABLE_REF -> HintTranslator.table((SqlTableRef) item, translation);
      case JOIN -> checked((SqlJoin) item, join((SqlJoin) item));
      case LATERAL -> unaliased(((SqlCall) item).operand(0), columnNames);
      case AS -> aliased((SqlCall) item);
      case UNNEST -> unnest((SqlCall) item, columnNames);
      case COLLECTION_TABLE -> new TableFunctionTranslator(translation).translate((SqlCall) item);
      case MATCH_RECOGNIZE -> new MatchTranslator(translation).translate((SqlMatchRecognize) item);
      case TABLESAMPLE -> TableClauseTranslator.sample((SqlCall) item, translation);
      case SNAPSHOT -> TableClauseTranslator.snapshot((SqlSnapshot) item, translation);
      case EXTEND -> TableClauseTranslator.extension((SqlCall) item, translation);
      default ->
          item.isA(SqlKind.QUERY)
              ? translation.query(item)
              : QueryTranslator.unsupported(item, translation);
    };
  }

  private LogicalPlan aliased(SqlCall as) {
    SqlNode item = as.operand(0);
    String name = as.<SqlIdentifier>operand(1).getSimple();
    List<String> columnNames =
        as.operandCount() == 2
            ? List.of()
            : SqlIdentifier.simpleNames(Util.skip(as.getOperandList(), 2));
    Origin origin = translation.origin(as.operand(1));
    LogicalPlan relation = unaliased(item, columnNames);
    if (!columnNames.isEmpty() || namesItsOnlyColumn(item)) {
      relation = new UnresolvedColumnAliases(origin, name, List.copyOf(columnNames), relation);
    }
    return new SubqueryAlias(origin, FixedList.of(name), relation);
  }

  private static boolean namesItsOnlyColumn(SqlNode item) {
    return switch (item.getKind()) {
      case VALUES, UNNEST -> true;
      case LATERAL -> namesItsOnlyColumn(((SqlCall) item).operand(0));
      default -> false;
    };
  }

  private LogicalPlan unnest(SqlCall call, List<String> columnNames) {
    Origin origin = translation.origin(call);
    Function<List<Expression>, LogicalPlan> unnest =
        collections ->
            new Unnest(
                origin,
                collections,
                ((SqlUnnestOperator) call.getOperator()).withOrdinality,
                List.copyOf(columnNames),
                List.of());
    if (call.operandCount() > 1 || !call.operand(0).isA(SqlKind.QUERY)) {
      return unnest.apply(translation.expressions(call.getOperandList()));
    }
    // UNNEST (query) unnests the collection of each row.
    LogicalPlan rows =
        new UnresolvedColumnAliases(
            origin, "UNNEST", List.of("$collection"), translation.query(call.operand(0)));
    LogicalPlan elements =
        new SubqueryAlias(
            origin,
            List.of("$elements"),
            unnest.apply(List.of(UnresolvedAttribute.of("$collection"))));
    return new Project(
        origin,
        List.of(new UnresolvedStar(origin, List.of("$elements"))),
        new Join(origin, JoinType.INNER, true, rows, elements, List.of(), translation.types()));
  }

  private LogicalPlan join(SqlJoin join) {
    Origin origin = translation.origin(join);

    LogicalPlan left = translate(join.getLeft());
    LogicalPlan right = translate(join.getRight());
    SqlNode condition = join.getCondition();
    List<Expression> conditions = FixedList.of();
    if (condition != null && join.getConditionType() == JoinConditionType.ON) {
      conditions =
          join instanceof SqlAsofJoin asof
              ? List.of(
                  translation.expression(condition),
                  translation.expression(asof.getMatchCondition()))
              : FixedList.of(translation.expression(condition));
    }
    LogicalPlan plan =
        new Join(
            origin,
            typeOf(join),
            isLateral(join.getRight()),
            left,
            right,
            conditions,
            translation.types());
    if (condition instanceof SqlNodeList keys
        && join.getConditionType() == JoinConditionType.USING) {
      return new UnresolvedUsingJoin(origin, keys.stream().map(translation::column).toList(), plan);
    }
    return join.isNatural() ? new UnresolvedUsingJoin(origin, null, plan) : plan;
  }

  /** The grammar takes any join with or without a condition. */
  private static LogicalPlan checked(SqlJoin join, LogicalPlan plan) {
    boolean isCross =
        join.getJoinType() == org.apache.calcite.sql.JoinType.COMMA
            || join.getJoinType() == org.apache.calcite.sql.JoinType.CROSS;
    int conditions = (join.isNatural() ? 1 : 0) + (join.getCondition() == null ? 0 : 1);
    if (conditions == (isCross ? 0 : 1)) {
      return plan;
    }
    String problem =
        isCross
            ? "A CROSS JOIN takes no NATURAL, ON or USING"
            : "This join needs exactly one of NATURAL, ON and USING";
    return Translator.malformed(ErrorClass.INVALID_JOIN.at(plan.origin(), problem), plan);
  }

  private static JoinType typeOf(SqlJoin join) {
    return switch (join.getJoinType()) {
      case INNER, CROSS, COMMA -> JoinType.INNER;
      case LEFT -> JoinType.LEFT;
      case RIGHT -> JoinType.RIGHT;
      case FULL -> JoinType.FULL;
      case LEFT_SEMI_JOIN -> JoinType.SEMI;
      case LEFT_ANTI_JOIN -> JoinType.ANTI;
      case ASOF -> JoinType.ASOF;
      case LEFT_ASOF -> JoinType.LEFT_ASOF;
    };
  }

  /** UNNEST and table functions are lateral without the keyword. */
  private static boolean isLateral(SqlNode item) {
    return switch (item.getKind()) {
      case LATERAL, UNNEST, COLLECTION_TABLE, SNAPSHOT -> true;
      case AS -> isLateral(((SqlCall) item).operand(0));
      case JOIN -> isLateral(((SqlJoin) item).getRight()) || isLateral(((SqlJoin) item).getLeft());
      default -> false;
    };
  }
}
