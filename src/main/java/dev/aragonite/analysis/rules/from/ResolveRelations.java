package dev.aragonite.analysis.rules.from;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.SystemColumns;
import dev.aragonite.catalog.CatalogEntry;
import dev.aragonite.diagnostic.AnalysisException;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Types;
import dev.aragonite.plan.ErrorPlan;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.UnresolvedRelation;
import dev.aragonite.plan.View;
import dev.aragonite.tree.Nodes;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.calcite.plan.RelOptTable;

/**
 * Looks up tables and views.
 *
 * <pre>
 * UnresolvedRelation emp    =>    TableScan hr.emp [id#1, name#2]
 * </pre>
 */
public final class ResolveRelations extends AnalyzerRule<UnresolvedRelation> {
  private static final int MAX_VIEW_DEPTH = 1000;

  public ResolveRelations() {
    super(UnresolvedRelation.class);
  }

  @Override
  protected LogicalPlan apply(UnresolvedRelation relation, AnalysisContext context) {
    CatalogEntry entry = context.catalog().lookup(relation.name());
    if (entry instanceof CatalogEntry.Table table) {
      return scan(relation, table.table(), context);
    }
    if (entry instanceof CatalogEntry.Stored stored) {
      return stored(relation, stored, context);
    }
    return entry instanceof CatalogEntry.View view ? view(relation, view, context) : relation;
  }

  private static LogicalPlan stored(
      UnresolvedRelation relation, CatalogEntry.Stored view, AnalysisContext context) {
    try {
      LogicalPlan definition = context.definitionOf(view);
      Types types = context.types();
      return new View(
          relation.origin(), view.name(), definition, true, definition.schema(types), types);
    } catch (AnalysisException e) {
      return context.reject(relation, e.diagnostics().get(0).withOrigin(relation.origin()));
    }
  }

  private static TableScan scan(
      UnresolvedRelation relation, RelOptTable table, AnalysisContext context) {
    TableScan scan = new TableScan(relation.origin(), table, context.types());
    SystemColumns system = context.config().systemColumns();
    return system == SystemColumns.NONE
        ? scan
        : scan.withSystemColumns(
            scan.rowType().getFieldNames().stream()
                .filter(column -> system.includes(table, column))
                .collect(Collectors.toUnmodifiableSet()));
  }

  private static LogicalPlan view(
      UnresolvedRelation relation, CatalogEntry.View view, AnalysisContext context) {
    List<List<String>> enclosing = context.enclosingViews();
    int earlier = enclosing.indexOf(view.name());
    if (earlier >= 0) {
      String cycle =
          Nodes.concat(enclosing.subList(earlier, enclosing.size()), List.of(view.name())).stream()
              .map(name -> String.join(".", name))
              .collect(Collectors.joining(" -> "));
      return context.reject(
          relation, ErrorClass.RECURSIVE_VIEW, String.join(".", view.name()), cycle);
    } else if (enclosing.size() >= MAX_VIEW_DEPTH) {
      return context.reject(
          relation, ErrorClass.LIMIT_EXCEEDED, "The nesting of views", MAX_VIEW_DEPTH + " levels");
    }
    LogicalPlan definition = context.analyzeView(view);
    if (ErrorPlan.hidesColumnsOf(definition) || !definition.resolved()) {
      return ErrorPlan.replacing(relation, null);
    }
    return new View(
        relation.origin(),
        view.name(),
        definition,
        view.writable(),
        definition.schema(context.types()),
        context.types());
  }
}
