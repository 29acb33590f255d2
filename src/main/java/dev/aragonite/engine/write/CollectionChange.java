package dev.aragonite.engine.write;

import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.engine.codegen.PlanCompiler;
import dev.aragonite.engine.codegen.Refusals;
import dev.aragonite.engine.codegen.RowSource;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.EnumerableTableModify;
import org.apache.calcite.linq4j.Enumerator;
import org.apache.calcite.linq4j.Linq4j;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.rel.type.RelDataTypeFactoryImpl;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.schema.ModifiableTable;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * Changes a table that keeps its rows as arrays in a collection. Calcite's operator has no UPDATE,
 * deletes no array as it compares them by identity, and writes while it reads.
 */
public final class CollectionChange extends TableModify implements EnumerableRel {
  private CollectionChange(TableModify like, RelNode input) {
    super(
        like.getCluster(),
        like.getCluster().traitSetOf(EnumerableConvention.INSTANCE),
        like.getTable(),
        like.getCatalogReader(),
        input,
        like.getOperation(),
        like.getUpdateColumnList(),
        like.getSourceExpressionList(),
        like.isFlattened());
  }

  /** The operator for a change that no adapter has taken, whose input is physical. */
  public static RelNode convert(TableModify change) {
    RelOptTable table = change.getTable();
    String name = Util.last(table.getQualifiedName());
    ModifiableTable rows = table.unwrap(ModifiableTable.class);
    if (rows == null) {
      throw ErrorClass.NOT_WRITABLE.at(Origin.NONE, name, "it is read-only").toException();
    }
    boolean arrays = rows.getElementType() == Object[].class;
    if (arrays
        && !change.isMerge()
        && table.getRowType().getFieldList().stream()
            .noneMatch(CollectionChange::isKeptAsJavaDate)) {
      return new CollectionChange(change, change.getInput());
    } else if (change.isInsert() || (change.isDelete() && comparesByValue(rows.getElementType()))) {
      return new EnumerableTableModify(
          change.getCluster(),
          change.getCluster().traitSetOf(EnumerableConvention.INSTANCE),
          table,
          change.getCatalogReader(),
          change.getInput(),
          change.getOperation(),
          null,
          null,
          change.isFlattened());
    }
    throw Refusals.unsupported(
        change.getOperation() + " of table '" + name + "', which no adapter runs,");
  }

  private static boolean isKeptAsJavaDate(RelDataTypeField column) {
    return RelDataTypeFactoryImpl.isJavaType(column.getType())
        && SqlTypeUtil.isDatetime(column.getType());
  }

  private static boolean comparesByValue(java.lang.reflect.Type elementType) {
    return elementType instanceof Class<?> type
        && Arrays.stream(type.getMethods())
            .anyMatch(
                method ->
                    method.getName().equals("equals")
                        && method.getDeclaringClass() != Object.class);
  }

  @Override
  public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
    return new CollectionChange(this, sole(inputs));
  }

  @Override
  public Result implement(EnumerableRelImplementor implementor, Prefer prefer) {
    StoredRows stored = new StoredRows(getTable());
    return implement(
        this,
        implementor,
        rows -> isInsert() ? stored.insert(rows) : stored.replace(rows, getUpdateColumnList()));
  }

  /**
   * The code of a change that reads all of its input, and then writes it and tells how many rows
   * changed.
   */
  public static Result implement(
      TableModify change,
      EnumerableRelImplementor implementor,
      Function<List<@Nullable Object[]>, Long> writer) {
    RowSource input = PlanCompiler.of(implementor).compile(change.getInput());
    boolean bare = change.getInput().getRowType().getFieldCount() == 1;
    return RowSource.implement(
        implementor,
        change.getRowType(),
        context -> {
          List<@Nullable Object[]> rows = new ArrayList<>();
          try (Enumerator<?> source = input.rows(context).enumerator()) {
            while (source.moveNext()) {
              rows.add(
                  bare
                      ? new @Nullable Object[] {source.current()}
                      : ((@Nullable Object[]) source.current()).clone());
            }
          }
          return Linq4j.singletonEnumerable(writer.apply(rows));
        });
  }
}
