package dev.aragonite.calcite.compat;

import org.apache.calcite.rel.type.DelegatingTypeSystem;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Calcite's default types, as the base of a system with more digits. Before 1.42 Calcite also asks
 * for the limits of DECIMAL by two older methods, which its own base class has since made final.
 */
@SuppressWarnings("deprecation")
public abstract class WideTypeSystem extends DelegatingTypeSystem {
  protected WideTypeSystem() {
    super(RelDataTypeSystem.DEFAULT);
  }

  @Override
  public int getDefaultPrecision(SqlTypeName name) {
    return name == SqlTypeName.DECIMAL ? getMaxPrecision(name) : super.getDefaultPrecision(name);
  }

  @Override
  public final int getMaxNumericPrecision() {
    return getMaxPrecision(SqlTypeName.DECIMAL);
  }

  @Override
  public final int getMaxNumericScale() {
    return getMaxScale(SqlTypeName.DECIMAL);
  }
}
