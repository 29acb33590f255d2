package dev.aragonite.database;

import static java.util.Objects.requireNonNull;

import dev.aragonite.calcite.rewrite.Plans;
import dev.aragonite.engine.codegen.RowSource;
import dev.aragonite.expression.objects.ScalarClass;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import javax.sql.DataSource;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.jdbc.JdbcTable;
import org.apache.calcite.adapter.jdbc.JdbcToEnumerableConverter;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalTableModify;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.runtime.ResultSetEnumerable;
import org.apache.calcite.schema.Table;
import org.apache.calcite.sql.util.SqlString;
import org.jspecify.annotations.Nullable;

/** An UPDATE, a DELETE, a MERGE or an INSERT of VALUES that a database runs whole. */
public final class JdbcChange extends AbstractRelNode implements EnumerableRel {
  private final JdbcTable table;
  private final SqlString sql;
  private final Map<Integer, RelDataType> parameters;

  private JdbcChange(TableModify change, JdbcTable table) {
    super(change.getCluster(), change.getCluster().traitSetOf(EnumerableConvention.INSTANCE));
    JdbcChangeText text = new JdbcChangeText(change, table);
    this.table = table;
    this.rowType = change.getRowType();
    this.sql = text.write().toSqlString(table.jdbcSchema.dialect);
    this.parameters = text.parameters();
  }

  /** The physical plan of a converted statement, or null if it is not such a change. */
  public static @Nullable RelNode of(RelNode converted, UnaryOperator<RelNode> engine) {
    if (!(converted instanceof LogicalTableModify change
        && change.getTable().unwrap(Table.class) instanceof JdbcTable table)) {
      return null;
    } else if (!change.isInsert() || readsNoTable(change)) {
      return new JdbcChange(change, table);
    }
    RelNode rows = engine.apply(change.getInput());
    return rows instanceof JdbcToEnumerableConverter fetched
            && Plans.nodes(fetched).stream()
                .filter(TableScan.class::isInstance)
                .allMatch(
                    scan ->
                        table.jdbcSchema.getDataSource()
                            == ((TableScan) scan).getTable().unwrap(DataSource.class))
        ? new JdbcChange((TableModify) change.copy(change.getTraitSet(), rows.getInputs()), table)
        : new JdbcBatchInsert(change, rows);
  }

  private static boolean readsNoTable(RelNode plan) {
    return Plans.nodes(plan).stream()
        .allMatch(
            node ->
                node == plan
                    || node instanceof LogicalValues
                    || node instanceof LogicalUnion
                    || (node instanceof LogicalProject project
                        && !RexUtil.SubQueryFinder.containsSubQuery(project)));
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.item("sql", sql.getSql());
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Hook.QUERY_PLAN.run(sql.getSql());
    return RowSource.implement(implementor, getRowType(), this::run);
  }

  private Enumerable<?> run(DataContext context) {
    List<Integer> indexes = Objects.requireNonNullElse(sql.getDynamicParameters(), List.of());
    ResultSetEnumerable<Number> counts =
        ResultSetEnumerable.of(
            table.jdbcSchema.getDataSource(),
            sql.getSql(),
            results -> () -> 0,
            statement -> {
              for (int i = 0; i < indexes.size(); i++) {
                statement.setObject(
                    i + 1,
                    forJdbc(
                        context.get("?" + indexes.get(i)),
                        requireNonNull(parameters.get(indexes.get(i)))));
              }
            });
    counts.setTimeout(context);
    return counts.select(Number::longValue);
  }

  /**
   * Calcite's runtime keeps dates and times as numbers, which a database would not take for them.
   */
  static @Nullable Object forJdbc(@Nullable Object value, RelDataType type) {
    ScalarClass scalar = ScalarClass.of(type);
    Object converted = value == null || scalar == null ? value : scalar.fromRuntime(value);
    return converted instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : converted;
  }
}
