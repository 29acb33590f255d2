package dev.aragonite.jdbc;

import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;

/**
 * Calcite's types, but strings of several lengths have a varying type in common, so none is padded.
 */
public final class SparkTypeSystem extends RelDataTypeSystemImpl {
  /** The default of the property {@code typeSystem} in Spark's profile. */
  public static final RelDataTypeSystem INSTANCE = new SparkTypeSystem();

  private SparkTypeSystem() {}

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }
}
