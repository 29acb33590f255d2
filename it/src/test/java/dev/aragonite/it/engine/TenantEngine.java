package dev.aragonite.it.engine;

import dev.aragonite.Aragonite;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.Phase;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.Prepare;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;

/** A small engine of the kind that would otherwise subclass Calcite's validator and converter. */
final class TenantEngine {
  private final QueryConverter converter;

  TenantEngine(Prepare.CatalogReader catalog, int tenant) {
    SqlValidator.Config validation =
        SqlValidator.Config.DEFAULT.withTypeCoercionFactory(StrictStrings::new);
    converter =
        Aragonite.converterBuilder(catalog, SqlStdOperatorTable.instance(), validation)
            .rules(
                rules ->
                    rules
                        .withRule(Phase.POST_HOC_RESOLUTION, new KeepTenantRows(tenant))
                        .withCheck(TenantEngine::forbidCrossJoins))
            .starFilter((relation, column) -> !column.startsWith("_"))
            .translator(Preview.TRANSLATOR)
            .mapper(Preview.MAPPER)
            .rewording(
                error ->
                    error.errorClass() == ErrorClass.TABLE_NOT_FOUND
                        ? error.withMessage("No such dataset")
                        : error)
            .build();
  }

  private static void forbidCrossJoins(LogicalPlan operator, AnalysisContext context) {
    if (operator instanceof Join join && join.condition() == null) {
      context.report(
          ErrorClass.UNSUPPORTED_FEATURE.at(join.origin(), "A join without a condition"));
    }
  }

  /** Plans a query, or {@code PREVIEW query}. */
  RelNode plan(String sql, RelOptCluster cluster) throws SqlParseException {
    String query = sql.replaceFirst("^PREVIEW ", "");
    SqlNode parsed = SqlParser.create(query).parseQuery();
    return converter
        .convert(
            query.equals(sql) ? parsed : Preview.SYNTAX.createCall(SqlParserPos.ZERO, parsed),
            cluster)
        .project();
  }

  /** Never compares a string with a number. */
  private static final class StrictStrings extends TypeCoercionImpl {
    StrictStrings(RelDataTypeFactory factory, SqlValidator validator) {
      super(factory, validator);
    }

    @Override
    public boolean binaryComparisonCoercion(SqlCallBinding binding) {
      // Declining to coerce is not enough: Calcite would then convert the string at run time.
      if (binding.collectOperandTypes().stream().anyMatch(SqlTypeUtil::isCharacter)
          && binding.collectOperandTypes().stream().anyMatch(SqlTypeUtil::isNumeric)) {
        throw binding.newValidationSignatureError();
      }
      return super.binaryComparisonCoercion(binding);
    }
  }
}
