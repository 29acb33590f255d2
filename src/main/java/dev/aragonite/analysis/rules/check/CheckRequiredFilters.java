package dev.aragonite.analysis.rules.check;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.StatementRule;
import dev.aragonite.analysis.rules.ColumnSource;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.TableScan;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import dev.aragonite.tree.Origin;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlAccessEnum;
import org.apache.calcite.sql.validate.SemanticTable;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.util.Util;

/**
 * Requires that each column which a {@link SemanticTable} marks, or else one of the table's bypass
 * columns, is named in a WHERE or HAVING before it is projected away or returned; and that each
 * table that is read allows it.
 */
public final class CheckRequiredFilters extends StatementRule {
  /**
   * A filter that is still owed.
   *
   * @param settledBy the columns, of the operator at hand, any of which it may be on
   */
  private record Owed(Origin origin, String column, Set<ExprId> settledBy) {}

  public CheckRequiredFilters() {
    super(NodeKind.GUARDED_TABLE);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan statement, AnalysisContext context) {
    new Walk(context, new IdentityHashMap<>()).checkQuery(statement);
    return statement;
  }

  private record Walk(
      AnalysisContext context, IdentityHashMap<LogicalPlan, List<Owed>> definitions) {
    private void checkQuery(LogicalPlan query) {
      owedBy(query)
          .forEach(
              owed -> context.report(ErrorClass.FILTER_REQUIRED.at(owed.origin(), owed.column())));
    }

    private List<Owed> owedBy(LogicalPlan plan) {
      plan.innerTrees().forEach(this::checkQuery);
      LogicalPlan definition = ColumnSource.definitionOf(plan, context);
      if (definition != null) {
        List<Owed> known = definitions.get(definition);
        if (known == null) {
          known = owedBy(definition);
          definitions.put(definition, known);
        }
        return carry(known, plan, definition.output());
      } else if (plan instanceof TableScan scan) {
        return owedBy(scan);
      } else if (plan instanceof With with) {
        return owedBy(with.body());
      }
      List<Owed> all = new ArrayList<>();
      for (LogicalPlan child : plan.children()) {
        List<Owed> owed = owedBy(child);
        all.addAll(plan instanceof SetOperation ? carry(owed, plan, child.output()) : owed);
      }
      if (plan instanceof Filter filter && filter.clause() != Filter.Clause.QUALIFY) {
        filter
            .condition()
            .foreachReference(
                column -> all.removeIf(owed -> owed.settledBy().contains(column.exprId())));
      }
      return plan instanceof Project || plan instanceof Aggregate
          ? carry(all, plan, plan.expressions())
          : all;
    }

    private List<Owed> owedBy(TableScan scan) {
      if (scan.table() instanceof SqlValidatorTable readable
          && !readable.getAllowedAccess().allowsAccess(SqlAccessEnum.SELECT)) {
        context.report(
            ErrorClass.WRONG_KIND_OF_TABLE.at(
                scan.origin(), Util.last(scan.name()), "does not allow SELECT"));
      }
      SemanticTable table = scan.table().unwrap(SemanticTable.class);
      List<Owed> all = new ArrayList<>();
      List<Attribute> columns = scan.output();
      for (int i = 0; table != null && i < columns.size(); i++) {
        if (table.mustFilter(i)) {
          Set<ExprId> settledBy = new HashSet<>(Set.of(columns.get(i).exprId()));
          table.bypassFieldList().forEach(bypass -> settledBy.add(columns.get(bypass).exprId()));
          all.add(new Owed(scan.origin(), columns.get(i).name(), settledBy));
        }
      }
      return all;
    }
  }

  /**
   * Restates what is owed over an operator's columns, each of which has the value at its position.
   */
  private static List<Owed> carry(
      List<Owed> all, LogicalPlan plan, List<? extends Expression> values) {
    return Nodes.map(
        all,
        owed -> {
          Set<ExprId> settledBy = new HashSet<>();
          for (int i = 0; i < values.size(); i++) {
            if (Alias.strip(values.get(i)) instanceof Attribute column
                && owed.settledBy().contains(column.exprId())) {
              settledBy.add(plan.output().get(i).exprId());
            }
          }
          return new Owed(owed.origin(), owed.column(), settledBy);
        });
  }
}
