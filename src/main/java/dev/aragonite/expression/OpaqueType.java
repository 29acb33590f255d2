package dev.aragonite.expression;

import java.util.Collection;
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
  private final long number;
  private final @Nullable Collection<String> labels;

  private OpaqueType(String name, @Nullable Collection<String> labels) {
    super(null);
    this.name = name;
    this.labels = labels;
    this.number = labels == null ? 0 : ExprId.next().value();
    computeDigest();
  }

  public static OpaqueType of(String name) {
    return new OpaqueType(name, null);
  }

  /** A type that is equal to no other, as ALTER TYPE may yet change its labels. */
  public static OpaqueType enumeration(String name, Collection<String> labels) {
    return new OpaqueType(name, labels);
  }

  public String name() {
    return name;
  }

  /** An enum's values; null for any other type. */
  public @Nullable Collection<String> labels() {
    return labels;
  }

  /** Types are interned by their full text, so each enum has a number in it. */
  @Override
  protected void generateTypeString(StringBuilder text, boolean withDetail) {
    text.append(name).append(withDetail ? " OPAQUE " + number : "");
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
