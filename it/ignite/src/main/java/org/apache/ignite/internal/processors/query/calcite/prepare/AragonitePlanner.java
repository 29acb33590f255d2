package org.apache.ignite.internal.processors.query.calcite.prepare;

import dev.aragonite.Aragonite;
import dev.aragonite.calcite.AnalyzedQuery;
import dev.aragonite.calcite.QueryConverter;
import example.IgniteConventions;
import java.util.List;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.ignite.internal.processors.query.calcite.type.IgniteTypeFactory;

/**
 * Ignite's planner, with Aragonite in place of its validator and converter. It is in Ignite's
 * package because the constructor that it calls is not public.
 */
final class AragonitePlanner extends IgnitePlanner {
  private final PlanningContext context;
  private AnalyzedQuery analyzed;

  AragonitePlanner(PlanningContext context) {
    super(context);
    this.context = context;
  }

  @Override
  public SqlNode validate(SqlNode statement) {
    QueryConverter converter =
        IgniteConventions.CONVERTER.toBuilder()
            .catalog(context.catalogReader())
            .operators(context.opTable())
            .columnLabels(IgniteConventions.labelsIn(statement))
            .parameterTypes(this::typeOfArgument)
            .build();
    analyzed = converter.analyze(statement);
    return statement;
  }

  @Override
  public ValidationResult validateAndGetTypeMetadata(SqlNode query) {
    validate(query);
    // Given no label, Ignite names a column after its origin, so a repeated name gets no number.
    List<String> labels =
        analyzed.plan().output().stream()
            .map(column -> column.qualifiers().isEmpty() ? column.name() : null)
            .toList();
    return new ValidationResult(query, analyzed.rowType(), analyzed.fieldOrigins(), labels);
  }

  @Override
  public RelRoot rel(SqlNode statement) {
    return Aragonite.rewrites().withoutWindowFunctions().apply(analyzed.toSharedRel(cluster()));
  }

  /** Ignite keeps a plan for each list of the arguments' classes. */
  private RelDataType typeOfArgument(int index) {
    Object[] arguments = context.parameters();
    if (arguments == null || index >= arguments.length) {
      return null;
    }
    IgniteTypeFactory types = getTypeFactory();
    return arguments[index] == null
        ? types.createSqlType(SqlTypeName.NULL)
        : types.toSql(types.createType(arguments[index].getClass()));
  }
}
