package dev.aragonite.plan;

import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.AttributeReference;
import dev.aragonite.expression.ExprId;
import dev.aragonite.tree.Origin;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;

/** The columns of a row type under consecutive ids, each made when it is asked for. */
final class LeafColumns extends AbstractList<Attribute> implements RandomAccess {
  private final Origin origin;
  private final List<String> qualifiers;
  private final List<RelDataTypeField> fields;
  private final ExprId firstId;

  LeafColumns(Origin origin, List<String> qualifiers, RelDataType rowType, ExprId firstId) {
    this.origin = origin;
    this.qualifiers = qualifiers;
    this.fields = rowType.getFieldList();
    this.firstId = firstId;
  }

  /** A reference to a column, as it is written at one place. */
  AttributeReference reference(int position, Origin place, List<String> writtenQualifiers) {
    RelDataTypeField field = fields.get(position);
    String name = field.getName();
    RelDataType type = field.getType();
    ExprId id = firstId.plus(position);
    return new AttributeReference(place, name, type, id, writtenQualifiers, Map.of());
  }

  @Override
  public Attribute get(int position) {
    return reference(position, origin, qualifiers);
  }

  @Override
  public int size() {
    return fields.size();
  }
}
