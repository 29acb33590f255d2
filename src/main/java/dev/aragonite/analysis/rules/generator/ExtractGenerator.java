package dev.aragonite.analysis.rules.generator;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.plan.Extend;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.Project;
import dev.aragonite.plan.Scope;
import dev.aragonite.plan.UnaryPlan;
import dev.aragonite.plan.Window;
import dev.aragonite.plan.from.Generate;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Moves each generator of a select list into a Generate: above the aggregate, and below the windows
 * unless it reads one.
 *
 * <pre>
 * Project [id#1, explode(nums#2) AS n#3]  =>  Project [id#1, n#4 AS n#3]
 *                                             +- Generate explode(nums#2) [n#4]
 * </pre>
 */
public final class ExtractGenerator extends AnalyzerRule<Project> {
  private static final long WAITS_FOR = NodeKind.mask(NodeKind.UNRESOLVED_ATTRIBUTE, NodeKind.STAR);

  public ExtractGenerator() {
    super(Project.class, NodeKind.GENERATOR);
  }

  @Override
  protected LogicalPlan apply(Project select, AnalysisContext context) {
    boolean waits = (select.localKinds() & WAITS_FOR) != 0;
    if (waits && SelectItems.hasStar(select.items())) {
      return select;
    }
    List<Attribute> generated = new ArrayList<>();
    List<Expression> items = new ArrayList<>();
    LogicalPlan input = select.child();
    for (Expression item : select.items()) {
      if (!(SelectItems.valueOf(item) instanceof Generator written)) {
        items.add(item);
        continue;
      }
      Generator generator =
          item instanceof Alias alias ? written.withAliases(List.of(alias.name())) : written;
      if (waits && !isAwaited(generator, select, context)) {
        items.add(item);
        continue;
      } else if (!generator.children().isEmpty()) {
        Project operands =
            SelectBlock.resolveOver(
                input,
                Nodes.map(generator.children(), operand -> Alias.of(operand, "$operand")),
                context);
        input = operands.child();
        generator =
            (Generator) generator.withNewChildren(Nodes.map(operands.items(), Alias::strip));
      }
      List<Attribute> columns = new ArrayList<>();
      input = insert(generator, input, columns, context);
      generated.addAll(columns);
      if (item instanceof Alias alias) {
        items.add(alias.withChild(columns.get(0)));
      } else {
        items.addAll(columns);
      }
    }
    if (input == select.child()) {
      return select;
    }
    Project extracted = new Project(select.origin(), items, input);
    Scope names = Scope.of(List.of(), generated);
    return extracted.transformExpressionsUp(
        NodeKind.UNRESOLVED_ATTRIBUTE,
        node ->
            node instanceof UnresolvedAttribute name
                    && !isAlias(name, select, context)
                    && context.binder().bind(name, select.inputScope()) == null
                ? context.reported(
                    Objects.requireNonNullElse(context.binder().bind(name, names), node))
                : node);
  }

  /** Any item may use a generator's columns by the names that they are given. */
  private static boolean isAwaited(Generator generator, Project select, AnalysisContext context) {
    Predicate<Expression> usesColumn =
        node ->
            node instanceof UnresolvedAttribute name
                && !isAlias(name, select, context)
                && generator.aliases().stream()
                    .anyMatch(alias -> context.resolver().matches(alias, name.parts().get(0)));
    return !generator.containsAny(WAITS_FOR)
        && select.items().stream().anyMatch(item -> item.find(usesColumn).isPresent());
  }

  /** The alias of an ordinary item comes before a generator's column. */
  private static boolean isAlias(
      UnresolvedAttribute name, Project select, AnalysisContext context) {
    return SelectItems.positionsOf(name.parts().get(0), select.items(), context.resolver()).stream()
        .anyMatch(
            position ->
                select.items().get(position) instanceof Alias alias
                    && !(alias.child() instanceof Generator));
  }

  private static LogicalPlan insert(
      Generator generator, LogicalPlan top, List<Attribute> columns, AnalysisContext context) {
    boolean comesLater =
        top instanceof Window
            || top instanceof Extend
            || (top instanceof Filter filter && filter.clause() == Filter.Clause.QUALIFY);
    if (comesLater
        && top instanceof UnaryPlan later
        && generator.references().toList().stream()
            .allMatch(column -> later.hasInput(column.exprId()))) {
      return later.withChild(insert(generator, later.child(), columns, context));
    }
    LogicalPlan resolved = context.resolve(new Generate(generator, top));
    columns.addAll(resolved instanceof Generate generate ? generate.appended() : resolved.output());
    return resolved;
  }
}
