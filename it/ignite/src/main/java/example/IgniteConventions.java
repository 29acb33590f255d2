package example;

import static org.apache.ignite.internal.processors.query.calcite.CalciteQueryProcessor.FRAMEWORK_CONFIG;

import dev.aragonite.Aragonite;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.calcite.QueryConverter;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.write.TableWrite;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.util.Util;
import org.apache.ignite.internal.processors.cache.query.IgniteQueryErrorCode;
import org.apache.ignite.internal.processors.query.IgniteSQLException;
import org.apache.ignite.internal.processors.query.calcite.prepare.BaseQueryContext;
import org.apache.ignite.internal.processors.query.calcite.prepare.IgniteSqlValidator;
import org.apache.ignite.internal.processors.query.calcite.schema.IgniteCacheTable;
import org.apache.ignite.internal.processors.query.calcite.schema.IgniteTable;

/** A converter that follows Ignite's conventions. Each statement gives it a catalog. */
public final class IgniteConventions {
  private static final Set<String> KEY_AND_VALUE = Set.of("_KEY", "_VAL");

  private static final CalciteCatalogReader NO_TABLES =
      new CalciteCatalogReader(
          CalciteSchema.createRootSchema(false),
          List.of(),
          BaseQueryContext.TYPE_FACTORY,
          BaseQueryContext.CALCITE_CONNECTION_CONFIG);

  /** Is only asked for labels. */
  private static final SqlValidator LABELS =
      new IgniteSqlValidator(
          FRAMEWORK_CONFIG.getOperatorTable(),
          NO_TABLES,
          BaseQueryContext.TYPE_FACTORY,
          FRAMEWORK_CONFIG.getSqlValidatorConfig(),
          null);

  public static final QueryConverter CONVERTER =
      Aragonite.converterBuilder(
              NO_TABLES,
              FRAMEWORK_CONFIG.getOperatorTable(),
              FRAMEWORK_CONFIG.getSqlValidatorConfig())
          .parserConfig(FRAMEWORK_CONFIG.getParserConfig())
          .convertlets(FRAMEWORK_CONFIG.getConvertletTable())
          .converterConfig(FRAMEWORK_CONFIG.getSqlToRelConverterConfig())
          .systemColumns(IgniteConventions::isSystemColumn)
          .mergeThroughAntiJoin()
          .onlyListedOperators()
          .rules(rules -> rules.withCheck(IgniteConventions::check))
          .exceptions(e -> new IgniteSQLException(e.getMessage(), IgniteQueryErrorCode.PARSING, e))
          .build();

  private IgniteConventions() {}

  /** A cache that declares no fields has just these two columns, and shows them. */
  private static boolean isSystemColumn(RelOptTable table, String column) {
    return KEY_AND_VALUE.contains(column) && table.getRowType().getFieldCount() > 2;
  }

  /** Ignite labels an item with its text, but only in a SELECT that is the whole statement. */
  public static Function<SqlNode, String> labelsIn(SqlNode statement) {
    SqlNode query = statement instanceof SqlOrderBy ordered ? ordered.query : statement;
    List<SqlNode> items = query instanceof SqlSelect select ? select.getSelectList() : List.of();
    return item -> {
      String label = items.contains(item) ? LABELS.deriveAlias(item, 0) : null;
      return "EXPR$0".equals(label) ? null : label;
    };
  }

  private static void check(LogicalPlan operator, AnalysisContext context) {
    if (operator instanceof TableScan scan) {
      scan.table()
          .maybeUnwrap(IgniteCacheTable.class)
          .ifPresent(IgniteCacheTable::ensureCacheStarted);
    } else if (operator instanceof Aggregate aggregate) {
      for (Expression column : aggregate.expressions()) {
        if (Alias.strip(column) instanceof AggregateCall call
            && call.function().getKind() == SqlKind.COUNT
            && call.children().stream().filter(child -> !(child instanceof CallClause)).count()
                > 1) {
          context.reject(call, ErrorClass.UNSUPPORTED_FEATURE, "COUNT of several values");
        }
      }
    } else if (operator instanceof TableWrite write) {
      String obstacle = obstacle(write.table(), write.updatedColumns());
      if (obstacle != null) {
        String name = Util.last(write.table().getQualifiedName());
        context.report(ErrorClass.NOT_WRITABLE.at(write.origin(), name, obstacle));
      }
    }
  }

  private static String obstacle(RelOptTable table, List<String> updated) {
    IgniteTable stored = table.unwrap(IgniteTable.class);
    if (stored == null || !stored.isModifiable()) {
      return "it is read-only";
    }
    table.maybeUnwrap(IgniteCacheTable.class).ifPresent(IgniteCacheTable::ensureCacheStarted);
    List<String> columns = table.getRowType().getFieldNames();
    return updated.stream()
        .filter(column -> !stored.descriptor().isUpdateAllowed(table, columns.indexOf(column)))
        .map(column -> "column '" + column + "' cannot be updated")
        .findFirst()
        .orElse(null);
  }
}
