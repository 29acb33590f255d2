package dev.aragonite.plan.write;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apiguardian.api.API;

/**
 * Changes a table, and gives the number of rows changed. Each row of the child has, in this order:
 * for INSERT, and MERGE with an INSERT clause, the stored columns of a new row; for DELETE, UPDATE,
 * and MERGE with an UPDATE clause, all the columns of an old row; and the new values of the updated
 * columns.
 */
@API(status = API.Status.STABLE)
public final class TableWrite extends UnaryPlan {
  /** The four statements. */
  public enum Operation {
    INSERT,
    UPDATE,
    DELETE,
    MERGE
  }

  private final Operation operation;
  private final RelOptTable table;
  private final List<String> inserted;
  private final List<String> updated;
  private final Attribute count;

  public TableWrite(
      Origin origin,
      Operation operation,
      RelOptTable table,
      List<String> inserted,
      List<String> updated,
      LogicalPlan child,
      Types types) {
    this(
        origin,
        operation,
        table,
        inserted,
        updated,
        child,
        AttributeReference.of("ROWCOUNT", types.of(SqlTypeName.BIGINT)));
  }

  private TableWrite(
      Origin origin,
      Operation operation,
      RelOptTable table,
      List<String> inserted,
      List<String> updated,
      LogicalPlan child,
      Attribute count) {
    super(origin, List.of(), child, 0);
    this.operation = operation;
    this.table = table;
    this.inserted = List.copyOf(inserted);
    this.updated = List.copyOf(updated);
    this.count = count;
  }

  public Operation operation() {
    return operation;
  }

  /** The table that holds the rows, also where the statement named a view of it. */
  public RelOptTable table() {
    return table;
  }

  public List<String> updatedColumns() {
    return updated;
  }

  /**
   * Each column written, with the child's columns that give its values: two if MERGE both inserts
   * and updates it.
   */
  public Map<String, List<Attribute>> writtenColumns() {
    List<Attribute> row = child().output();
    Map<String, List<Attribute>> written = new LinkedHashMap<>();
    for (int i = 0; i < inserted.size(); i++) {
      written.put(inserted.get(i), List.of(row.get(i)));
    }
    for (int i = 0; i < updated.size(); i++) {
      written.merge(
          updated.get(i), List.of(row.get(row.size() - updated.size() + i)), Nodes::concat);
    }
    return written;
  }

  @Override
  protected List<Attribute> deriveOutput() {
    return List.of(count);
  }

  @Override
  protected LogicalPlan copy(List<Expression> newExpressions, LogicalPlan newChild) {
    return new TableWrite(origin(), operation, table, inserted, updated, newChild, count);
  }

  @Override
  protected List<?> details() {
    return List.of(operation, String.join(".", table.getQualifiedName()), inserted, updated);
  }
}
