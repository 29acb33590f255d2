package dev.aragonite.analysis.rules.generator;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.analysis.Feature;
import dev.aragonite.analysis.rules.SelectBlock;
import dev.aragonite.analysis.rules.SelectItems;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.UnresolvedAttribute;
import dev.aragonite.expression.builtin.Generator;
import dev.aragonite.expression.unresolved.UnresolvedAlias;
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
    if (context.config().has(Feature.NESTED_GENERATORS)) {
      return nested(select, context);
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
      }
      List<Attribute> columns = new ArrayList<>();
      input = over(input, generator, columns, context);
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

  /** Each generator, wherever it stands, gives way to its columns. */
  private static LogicalPlan nested(Project select, AnalysisContext context) {
    LogicalPlan[] input = {select.child()};
    List<Expression> items = new ArrayList<>();
    for (Expression item : select.items()) {
      List<Attribute> columns = new ArrayList<>();
      Expression read =
          item.transformUp(
              NodeKind.GENERATOR.bit(),
              node -> {
                if (!(node instanceof Generator generator)) {
                  return node;
                }
                columns.clear();
                input[0] = over(input[0], generator, columns, context);
                return columns.get(0);
              });
      boolean whole =
          item instanceof UnresolvedAlias && SelectItems.valueOf(item) instanceof Generator;
      items.addAll(whole ? columns : List.of(read));
    }
    return new Project(select.origin(), items, input[0]);
  }

  /** The input with the generator's columns, which are also added to the list. */
  private static LogicalPlan over(
      LogicalPlan input, Generator generator, List<Attribute> columns, AnalysisContext context) {
    if (generator.children().isEmpty()) {
      return insert(generator, input, columns, context);
    }
    Project operands =
        SelectBlock.resolveOver(
            input,
            Nodes.map(generator.children(), operand -> Alias.of(operand, "$operand")),
            context);
    return insert(
        (Generator) generator.withNewChildren(Nodes.map(operands.items(), Alias::strip)),
        operands.child(),
        columns,
        context);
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
