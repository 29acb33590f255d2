package dev.aragonite.expression;

import java.util.List;
import org.apache.calcite.rel.type.RelDataTypeFamily;
import org.apache.calcite.rel.type.RelDataTypeImpl;
import org.apache.calcite.sql.type.SqlTypeFamily;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/**
 * A type that Calcite lacks and that is known by its name alone, such as {@code jsonb} or an enum.
 * To Calcite it is ANY; a dialect's own rules tell one from another. It always allows NULL.
 */
public final class OpaqueType extends RelDataTypeImpl {
  private final String name;
  private final @Nullable List<String> labels;

  private OpaqueType(String name, @Nullable List<String> labels) {
    super(null);
    this.name = name;
    this.labels = labels;
    computeDigest();
  }

  public static OpaqueType of(String name) {
    return new OpaqueType(name, null);
  }

  public static OpaqueType enumeration(String name, List<String> labels) {
    return new OpaqueType(name, List.copyOf(labels));
  }

  public String name() {
    return name;
  }

  /** An enum's values in their order; null for any other type. */
  public @Nullable List<String> labels() {
    return labels;
  }

  /** Types are interned by their full text, so the labels are part of it. */
  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(name).append(withDetail ? " OPAQUE " + labels : "");
  }

  @Override
  public SqlTypeName getSqlTypeName() {
    return SqlTypeName.ANY;
  }

  @Override
  public RelDataTypeFamily getFamily() {
    return SqlTypeFamily.ANY;
  }

  @Override
  public boolean isNullable() {
    return true;
  }
}
