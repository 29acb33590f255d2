package dev.aragonite.expression;

import com.google.common.collect.Maps;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import dev.aragonite.tree.TreePrinter;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.type.RelDataType;
import org.apiguardian.api.API;
import org.jspecify.annotations.Nullable;

/** A column that has been bound to the operator that defines it. */
@API(status = API.Status.STABLE)
public final class AttributeReference extends Attribute {
  /**
   * The metadata key of a column that is handed out for use in other plans; its value is the
   * maker's.
   */
  public static final String BOUND_BY = "boundBy";

  private static final long COLUMN = NodeKind.ATTRIBUTE.bit();

  private final String name;
  private final ExprId exprId;
  private final List<String> qualifiers;
  private final Map<String, String> metadata;

  public AttributeReference(
      Origin origin,
      String name,
      RelDataType type,
      ExprId exprId,
      List<String> qualifiers,
      Map<String, String> metadata) {
    super(
        origin,
        COLUMN
            | (!metadata.isEmpty() && metadata.containsKey(BOUND_BY)
                ? NodeKind.BOUND_COLUMN.bit()
                : 0)
            | (Types.isError(type) ? NodeKind.ERROR.bit() : 0),
        type);
    this.name = name;
    this.exprId = exprId;
    this.qualifiers = qualifiers;
    this.metadata = metadata;
  }

  /** A new column. */
  public static AttributeReference of(String name, RelDataType type) {
    return new AttributeReference(Origin.NONE, name, type, ExprId.next(), List.of(), Map.of());
  }

  /** A reference to a column under the origin, type and qualifiers that it has at one place. */
  public static AttributeReference to(
      Attribute column, Origin origin, RelDataType type, List<String> qualifiers) {
    return new AttributeReference(
        origin, column.name(), type, column.exprId(), qualifiers, column.metadata());
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public ExprId exprId() {
    return exprId;
  }

  @Override
  public List<String> qualifiers() {
    return qualifiers;
  }

  @Override
  public Map<String, String> metadata() {
    return metadata;
  }

  @Override
  public AttributeReference withNullability(boolean nullable, Types types) {
    return nullable == nullable()
        ? this
        : to(this, origin(), types.withNullability(dataType(), nullable), qualifiers);
  }

  @Override
  public AttributeReference withQualifiers(List<String> newQualifiers) {
    return to(this, origin(), dataType(), newQualifiers);
  }

  @Override
  public AttributeReference withName(String newName) {
    return new AttributeReference(origin(), newName, dataType(), exprId, qualifiers, metadata);
  }

  public AttributeReference withoutBoundMark() {
    return contains(NodeKind.BOUND_COLUMN)
        ? withMetadata(Map.copyOf(Maps.filterKeys(metadata, key -> !BOUND_BY.equals(key))))
        : this;
  }

  public AttributeReference withMetadata(Map<String, String> newMetadata) {
    return new AttributeReference(origin(), name, dataType(), exprId, qualifiers, newMetadata);
  }

  @Override
  public AttributeReference newInstance() {
    return new AttributeReference(origin(), name, dataType(), ExprId.next(), qualifiers, metadata);
  }

  @Override
  public @Nullable Object eval(InputRow row) {
    return row.get(this);
  }

  @Override
  protected int ownHash() {
    return exprId.hashCode();
  }

  @Override
  protected List<?> arguments() {
    return List.of(name, dataType(), exprId, qualifiers, metadata);
  }

  @Override
  protected Object semanticArguments() {
    return exprId;
  }

  @Override
  public void print(TreePrinter out) {
    out.name(name).id(exprId);
  }
}
