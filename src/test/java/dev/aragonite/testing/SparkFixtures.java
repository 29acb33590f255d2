package dev.aragonite.testing;

import dev.aragonite.analysis.Profile;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.LogicalPlan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.SchemaPlus;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/** The tables of {@link Fixtures} and {@code visit(who, ts)}, in Spark's profile. */
public final class SparkFixtures {
  private static final QueryConverter CONVERTER = builder().build();

  private SparkFixtures() {}

  public static QueryConverter.Builder builder() {
    SchemaPlus schema = Fixtures.schema();
    schema.add(
        "visit",
        new AbstractTable() {
          @Override
          public RelDataType getRowType(RelDataTypeFactory factory) {
            return factory
                .builder()
                .add("who", SqlTypeName.INTEGER)
                .add("ts", SqlTypeName.TIMESTAMP)
                .build();
          }
        });
    return Fixtures.builder(schema)
        .profile(Profile.SPARK)
        .operators(
            SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
                SqlLibrary.STANDARD, SqlLibrary.SPARK));
  }

  public static QueryConverter converter() {
    return CONVERTER;
  }

  public static LogicalPlan analyze(String sql) {
    return CONVERTER.analyze(Fixtures.parse(sql)).plan();
  }

  public static void assertFailsAtCarets(String markedSql, ErrorClass... errors) {
    PlanMatchers.assertFailsAtCarets(CONVERTER, markedSql, errors);
  }
}
