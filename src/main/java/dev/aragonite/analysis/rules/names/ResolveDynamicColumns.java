package dev.aragonite.analysis.rules.names;

import static java.util.Objects.requireNonNull;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.StatementRule;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.Literal;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.Distinct;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.NameBinder;
import dev.aragonite.plan.PassThroughPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.QualifiedRows;
import dev.aragonite.plan.TableScan;
import dev.aragonite.tree.NodeKind;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.NlsString;
import org.jspecify.annotations.Nullable;

/**
 * Asks a table that takes any column name for just the columns that are read, unless {@code *}
 * hands all of them on.
 *
 * <pre>
 * Project [ITEM(**#1, 'a') AS a#2]        Project [a#3 AS a#2]
 * +- TableScan t [**#1]              =>   +- TableScan t [a#3]
 * </pre>
 */
public final class ResolveDynamicColumns extends StatementRule {
  public ResolveDynamicColumns() {
    super(NodeKind.DYNAMIC_TABLE);
  }

  @Override
  protected LogicalPlan apply(LogicalPlan statement, AnalysisContext context) {
    return new Reads().narrow(statement);
  }

  /** What one statement reads of its dynamic tables. */
  private static final class Reads {
    private final Map<ExprId, TableScan> scans = new HashMap<>();
    private final Map<ExprId, Set<String>> names = new HashMap<>();
    private final Set<ExprId> handedOn = new HashSet<>();

    LogicalPlan narrow(LogicalPlan statement) {
      handOn(statement);
      survey(statement);
      scans.keySet().retainAll(names.keySet());
      scans.keySet().removeAll(handedOn);
      scans.replaceAll(
          (wildcard, scan) ->
              scan.withDynamicColumns(List.copyOf(requireNonNull(names.get(wildcard)))));
      return statement.transformUpWithSubqueries(NodeKind.DYNAMIC_TABLE, this::rewrite);
    }

    private void handOn(LogicalPlan plan) {
      plan.output().forEach(column -> handedOn.add(column.exprId()));
    }

    private void survey(LogicalPlan plan) {
      if (plan instanceof TableScan scan
          && scan.holds(NodeKind.DYNAMIC_TABLE)
          && scan.output().size() == 1) {
        scans.put(scan.output().get(0).exprId(), scan);
      }
      boolean readsByName =
          plan instanceof Project
              || plan instanceof Aggregate
              || plan instanceof Join
              || plan instanceof QualifiedRows
              || (plan instanceof PassThroughPlan && !(plan instanceof Distinct));
      for (LogicalPlan child : plan.children()) {
        survey(child);
        if (!readsByName) {
          handOn(child);
        }
      }
      for (LogicalPlan subquery : plan.innerTrees()) {
        survey(subquery);
        handOn(subquery);
      }
      plan.expressions().forEach(this::survey);
    }

    private void survey(Expression node) {
      String name = nameReadBy(node);
      if (name != null) {
        names.computeIfAbsent(wildcardOf(node), wildcard -> new LinkedHashSet<>()).add(name);
      } else if (node instanceof Attribute column) {
        handedOn.add(column.exprId());
      } else if (node instanceof OuterReference lateral) {
        handedOn.add(lateral.exprId());
      } else {
        node.children().forEach(this::survey);
      }
    }

    private static @Nullable String nameReadBy(Expression node) {
      return OperatorCall.isA(node, SqlKind.ITEM)
              && node.children().get(0) instanceof Attribute column
              && NameBinder.isWildcard(column)
              && node.children().get(1) instanceof Literal key
              && key.value() instanceof NlsString name
          ? name.getValue()
          : null;
    }

    private static ExprId wildcardOf(Expression item) {
      return ((Attribute) item.children().get(0)).exprId();
    }

    private LogicalPlan rewrite(LogicalPlan plan) {
      if (plan instanceof TableScan scan) {
        return scans.getOrDefault(scan.output().get(0).exprId(), scan);
      }
      return plan.transformExpressionsUp(
          NodeKind.ATTRIBUTE,
          node -> {
            String name = nameReadBy(node);
            TableScan scan = name == null ? null : scans.get(wildcardOf(node));
            return scan == null
                ? node
                : scan.output().get(scan.rowType().getFieldNames().indexOf(name));
          });
    }
  }
}
