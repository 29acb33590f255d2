package dev.aragonite.database;

import dev.aragonite.database.connection.Database;
import dev.aragonite.database.sql.ChangeWriter;
import dev.aragonite.database.sql.SourceTable;
import dev.aragonite.database.sql.SqlText;
import dev.aragonite.database.sql.Unsendable;
import dev.aragonite.engine.codegen.PlanCompiler;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.codegen.RowSource;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.DataContext;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.runtime.Hook;
import org.jspecify.annotations.Nullable;

/** Changes a database's table: in one statement, or with a batch of rows computed elsewhere. */
final class DatabaseWrite extends AbstractRelNode implements EnumerableRel {
  /**
   * The rows of a batch.
   *
   * @param columns their types, which the physical plan does not tell for values that it carries
   */
  private record Batch(RelNode rows, List<RelDataTypeField> columns) {}

  private final SourceTable table;
  private final SqlText text;
  private final @Nullable Batch batch;

  private DatabaseWrite(RelNode like, SourceTable table, SqlText text, @Nullable Batch batch) {
    super(like.getCluster(), like.getCluster().traitSetOf(EnumerableConvention.INSTANCE));
    this.rowType = like.getRowType();
    this.table = table;
    this.text = text;
    this.batch = batch;
  }

  static RelNode of(TableModify change, SourceTable table, UnaryOperator<RelNode> engine) {
    ChangeWriter writer = new ChangeWriter(change, table);
    try {
      return new DatabaseWrite(change, table, writer.write(), null);
    } catch (Unsendable e) {
      RelNode rows = change.isInsert() ? writer.givenValues() : null;
      if (rows == null || rows.getRowType().getFieldCount() == 0) {
        throw Refusals.unsupported(
            change.getOperation() + " in this database with " + e.getMessage());
      }
      return new DatabaseWrite(
          change,
          table,
          new SqlText(writer.insertOfOneRow(), List.of()),
          new Batch(engine.apply(rows), rows.getRowType().getFieldList()));
    }
  }

  @Override
  public List<RelNode> getInputs() {
    return batch == null ? List.of() : List.of(batch.rows());
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return batch == null
        ? this
        : new DatabaseWrite(this, table, text, new Batch(sole(inputs), batch.columns()));
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    getInputs().forEach(input -> writer.input("input", input));
    return writer.item("sql", text.sql());
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    Hook.QUERY_PLAN.run(text.sql());
    RowSource rows = batch == null ? null : PlanCompiler.of(implementor).compile(batch.rows());
    return RowSource.implement(
        implementor,
        getRowType(),
        context -> RowSource.lazily(() -> Linq4j.singletonEnumerable(run(rows, context))));
  }

  private long run(@Nullable RowSource rows, DataContext context) {
    Database database = table.database();
    return rows == null || batch == null
        ? database.update(context, text.sql(), JdbcValues.binder(text, table.dialect(), context))
        : database.batch(context, text.sql(), binders(rows, batch.columns(), context));
  }

  /** Reads all the rows first, as they may come from the table that is written. */
  private List<Database.Binder> binders(
      RowSource rows, List<RelDataTypeField> columns, DataContext context) {
    List<Database.Binder> binders = new ArrayList<>();
    try (Enumerator<?> source = rows.rows(context).enumerator()) {
      while (source.moveNext()) {
        @Nullable Object[] row =
            columns.size() == 1
                ? new @Nullable Object[] {source.current()}
                : ((@Nullable Object[]) source.current()).clone();
        binders.add(
            statement -> {
              for (int i = 0; i < row.length; i++) {
                JdbcValues.bind(
                    statement, i + 1, row[i], columns.get(i).getType(), table.dialect());
              }
            });
      }
    }
    return binders;
  }
}
