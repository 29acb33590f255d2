package dev.aragonite.calcite.translate;

import dev.aragonite.calcite.typing.ParsedWords;
import dev.aragonite.expression.DefaultValue;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.SyntaxOperand;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.JoinType;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.SubqueryAlias;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.plan.write.UnresolvedInsert;
import dev.aragonite.plan.write.UnresolvedMergeInsert;
import dev.aragonite.plan.write.UnresolvedUpdate;
import dev.aragonite.tree.Origin;
import java.util.List;
import org.apache.calcite.sql.SqlDelete;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlInsert;
import org.apache.calcite.sql.SqlMerge;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlUpdate;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Translates INSERT, UPDATE, DELETE and MERGE. */
final class WriteTranslator {
  private final Translation translation;

  WriteTranslator(Translation translation) {
    this.translation = translation;
  }

  LogicalPlan translate(SqlNode statement) {
    Origin origin = translation.origin(statement);
    if (statement instanceof SqlInsert insert) {
      return UnresolvedInsert.of(
          origin,
          translation.target(insert.getTargetTable()),
          names(insert.getTargetColumnList()),
          UnresolvedInsert.Matching.ASSIGNMENT,
          source(insert.getSource()));
    } else if (statement instanceof SqlUpdate update) {
      return update(
          origin,
          TableWrite.Operation.UPDATE,
          update,
          where(update.getCondition(), target(update.getTargetTable(), update.getAlias())));
    } else if (statement instanceof SqlDelete delete) {
      return update(
          origin,
          TableWrite.Operation.DELETE,
          null,
          where(delete.getCondition(), target(delete.getTargetTable(), delete.getAlias())));
    } else if (statement instanceof SqlMerge merge) {
      return update(origin, TableWrite.Operation.MERGE, merge.getUpdateCall(), mergedRows(merge));
    }
    return QueryTranslator.unsupported(statement, translation);
  }

  private LogicalPlan source(SqlNode source) {
    LogicalPlan query = translation.query(source);
    return query instanceof Values ? query.mapExpressions(this::orDefault) : query;
  }

  private Expression orDefault(Expression value) {
    return value instanceof SyntaxOperand syntax
            && syntax
                .words()
                .equals(ParsedWords.of(SqlStdOperatorTable.DEFAULT.createCall(SqlParserPos.ZERO)))
        ? new DefaultValue(value.origin(), translation.types())
        : value;
  }

  LogicalPlan update(
      Origin origin, TableWrite.Operation operation, @Nullable SqlUpdate set, LogicalPlan rows) {
    return set == null
        ? new UnresolvedUpdate(origin, operation, List.of(), List.of(), rows)
        : new UnresolvedUpdate(
            origin,
            operation,
            names(set.getTargetColumnList()),
            set.getSourceExpressionList().stream()
                .map(value -> orDefault(translation.expression(value)))
                .toList(),
            rows);
  }

  private LogicalPlan mergedRows(SqlMerge merge) {
    SqlInsert insert = merge.getInsertCall();
    LogicalPlan join =
        new Join(
            translation.origin(merge),
            insert == null ? JoinType.INNER : JoinType.LEFT,
            false,
            translation.relation(merge.getSourceTableRef()),
            target(merge.getTargetTable(), merge.getAlias()),
            List.of(translation.expression(merge.getCondition())),
            translation.types());
    return insert == null
        ? join
        : new UnresolvedMergeInsert(
            translation.origin(insert),
            names(insert.getTargetColumnList()),
            source(insert.getSource()).expressions(),
            join);
  }

  private LogicalPlan target(SqlNode table, @Nullable SqlIdentifier alias) {
    LogicalPlan relation = translation.target(table);
    return alias == null ? relation : new SubqueryAlias(relation.origin(), alias.names, relation);
  }

  private LogicalPlan where(@Nullable SqlNode condition, LogicalPlan rows) {
    return condition == null
        ? rows
        : new Filter(translation.origin(condition), translation.expression(condition), rows);
  }

  private List<UnresolvedAttribute> names(@Nullable SqlNodeList columns) {
    return columns == null ? List.of() : columns.stream().map(translation::column).toList();
  }
}
