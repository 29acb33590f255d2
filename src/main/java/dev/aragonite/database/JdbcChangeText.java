package dev.aragonite.database;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.engine.codegen.Refusals;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.adapter.jdbc.JdbcImplementor;
import org.apache.calcite.adapter.jdbc.JdbcTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlDelete;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlInsert;
import org.apache.calcite.sql.SqlMerge;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlUpdate;
import org.apache.calcite.sql.fun.SqlInternalOperators;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.validate.SqlUserDefinedFunction;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Writes an UPDATE, DELETE or MERGE for the database that has the table, from the plan as it was
 * converted. Calcite writes it from the optimized plan and keeps only the WHERE clause, so a
 * subquery that has become a join is lost, and the statement changes rows that it should not.
 */
final class JdbcChangeText extends JdbcImplementor {
  private static final String TARGET = "aragonite_target";
  private static final String SOURCE = "aragonite_source";

  private final TableModify change;
  private final JdbcTable table;
  private final Map<Integer, RelDataType> parameters = new HashMap<>();

  JdbcChangeText(TableModify change, JdbcTable table) {
    super(table.jdbcSchema.dialect, (JavaTypeFactory) change.getCluster().getTypeFactory());
    this.change = change;
    this.table = table;
  }

  /** The types of the parameters in the statement that was written, by index. */
  Map<Integer, RelDataType> parameters() {
    return parameters;
  }

  SqlNode write() {
    if (change.isInsert()) {
      check(change.getInput(), Set.of());
      return visitRoot(change).asStatement();
    }
    if (!(change.getInput() instanceof Project values)) {
      throw refusal("over this plan");
    }
    RelNode rows = values.getInput();
    Set<CorrelationId> variables = Sets.union(values.getVariablesSet(), rows.getVariablesSet());
    check(values, variables);
    if (rows instanceof Join join && join.getRight() instanceof TableScan) {
      Map<String, RelDataType> aliases = new LinkedHashMap<>();
      aliases.put(SOURCE, join.getLeft().getRowType());
      aliases.put(TARGET, join.getRight().getRowType());
      return merge(values, join, contextOf(aliases, true, variables));
    } else if (!((rows instanceof Filter filter ? filter.getInput() : rows) instanceof TableScan)) {
      throw refusal("over this plan");
    }
    // Some databases take no alias here, so it is left out unless a subquery needs it.
    Context row = contextOf(Map.of(TARGET, rows.getRowType()), !variables.isEmpty(), variables);
    SqlIdentifier alias = variables.isEmpty() ? null : name(TARGET);
    SqlNode condition =
        rows instanceof Filter filter ? sql(List.of(filter.getCondition()), row) : null;
    return change.isDelete()
        ? new SqlDelete(POS, table.tableName(), condition, null, alias)
        : update(values, row, condition, alias);
  }

  private Context contextOf(
      Map<String, RelDataType> aliases, boolean qualified, Set<CorrelationId> variables) {
    Context row = aliasContext(aliases, qualified);
    variables.forEach(variable -> correlTableMap.put(variable, row));
    return row;
  }

  private SqlUpdate update(
      Project values, Context row, @Nullable SqlNode condition, @Nullable SqlIdentifier alias) {
    List<String> columns = requireNonNull(change.getUpdateColumnList());
    return new SqlUpdate(
        POS,
        table.tableName(),
        names(columns),
        sql(Util.last(values.getProjects(), columns.size()), row),
        condition,
        null,
        alias);
  }

  private SqlNode merge(Project values, Join join, Context row) {
    List<String> columns = change.getTable().getRowType().getFieldNames();
    SqlInsert insert =
        join.getJoinType() == JoinRelType.INNER
            ? null
            : new SqlInsert(
                POS,
                SqlNodeList.EMPTY,
                table.tableName(),
                SqlStdOperatorTable.VALUES.createCall(
                    POS,
                    SqlInternalOperators.ANONYMOUS_ROW.createCall(
                        sql(values.getProjects().subList(0, columns.size()), row))),
                names(columns));
    SqlUpdate update =
        requireNonNull(change.getUpdateColumnList()).isEmpty()
            ? null
            : update(values, row, null, null);
    SqlNode source =
        SqlStdOperatorTable.AS.createCall(POS, visitRoot(join.getLeft()).asSelect(), name(SOURCE));
    return new SqlMerge(
        POS,
        table.tableName(),
        sql(List.of(join.getCondition()), row),
        source,
        update,
        insert,
        null,
        name(TARGET));
  }

  /** The database must be able to compute all of the statement. */
  private void check(RelNode plan, Set<CorrelationId> variables) {
    for (RelNode node : Plans.nodes(plan)) {
      if (node instanceof TableScan scan
          && scan.getTable().unwrap(DataSource.class) != table.jdbcSchema.getDataSource()) {
        throw refusal("that reads a table of another source");
      } else if (!variables.containsAll(node.getVariablesSet())) {
        throw refusal("with a subquery that is correlated to another subquery");
      }
      node.accept(
          new RexShuttle() {
            @Override
            public RexNode visitSubQuery(RexSubQuery subquery) {
              check(subquery.rel, variables);
              return super.visitSubQuery(subquery);
            }

            @Override
            public RexNode visitCall(RexCall call) {
              if (call.getOperator() instanceof SqlUserDefinedFunction) {
                throw refusal("that calls a Java function");
              }
              return super.visitCall(call);
            }

            @Override
            public RexNode visitDynamicParam(RexDynamicParam parameter) {
              parameters.put(parameter.getIndex(), parameter.getType());
              return parameter;
            }
          });
    }
  }

  private AnalysisException refusal(String circumstance) {
    return Refusals.unsupported(change.getOperation() + " of a JDBC table " + circumstance);
  }

  /** Even one condition goes into a list, or Calcite writes a subquery in it without brackets. */
  private static SqlNodeList sql(List<RexNode> values, Context row) {
    return values.stream().map(value -> row.toSql(null, value)).collect(SqlNodeList.toList());
  }

  private static SqlNodeList names(List<String> names) {
    return names.stream().map(JdbcChangeText::name).collect(SqlNodeList.toList());
  }

  private static SqlIdentifier name(String name) {
    return new SqlIdentifier(name, POS);
  }
}
