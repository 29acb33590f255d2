package dev.aragonite.plan;

import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Types;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.jspecify.annotations.Nullable;

/** Rows that the plan itself holds, with their values in the runtime's form. */
public final class LocalRelation extends RelationLeaf {
  private final List<@Nullable Object[]> rows;

  /** Makes a relation whose name is different from that of any other. */
  public LocalRelation(RelDataType rowType, List<@Nullable Object[]> rows, Types types) {
    this(List.of("local$" + ExprId.next().value()), rowType, List.copyOf(rows), types);
  }

  private LocalRelation(
      List<String> name, RelDataType rowType, List<@Nullable Object[]> rows, Types types) {
    super(Origin.NONE, name, rowType, types, 0);
    this.rows = rows;
  }

  public List<@Nullable Object[]> rows() {
    return rows;
  }

  @Override
  public LocalRelation newInstance() {
    return new LocalRelation(name(), rowType(), rows, types());
  }

  @Override
  public Statistics statistics() {
    return Statistics.of(rows.size(), output().size());
  }

  @Override
  protected void printArguments(TreePrinter out) {
    out.add(out.style() == TreePrinter.Style.CANONICAL ? " " + name() + " " : " ").add(output());
  }
}
