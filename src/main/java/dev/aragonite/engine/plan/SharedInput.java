package dev.aragonite.engine.plan;

import java.util.List;
import org.apache.calcite.plan.Convention;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.util.ImmutableBitSet;

/** Stands for some columns of another {@link Segment}. */
public final class SharedInput extends AbstractRelNode {
  private final Segment segment;
  private final ImmutableBitSet columns;

  SharedInput(Segment segment, ImmutableBitSet columns) {
    super(segment.plan().getCluster(), segment.plan().getCluster().traitSetOf(Convention.NONE));
    this.segment = segment;
    this.columns = columns;
    List<RelDataTypeField> fields = segment.plan().getRowType().getFieldList();
    this.rowType =
        getCluster()
            .getTypeFactory()
            .createStructType(columns.asList().stream().map(fields::get).toList());
  }

  public Segment segment() {
    return segment;
  }

  /** The positions of this node's columns in the optimized segment. */
  public List<Integer> positions() {
    return columns.asList().stream().map(segment.columnsRead()::indexOf).toList();
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return super.explainTerms(writer).item("segment", segment).item("columns", columns);
  }
}
