package dev.aragonite.lineage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.MapMaker;
import dev.aragonite.expression.Alias;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Call;
import dev.aragonite.expression.ExprId;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.NamedExpression;
import dev.aragonite.expression.OperatorCall;
import dev.aragonite.expression.OuterReference;
import dev.aragonite.expression.SwitchOperator;
import dev.aragonite.expression.aggregate.AggregateCall;
import dev.aragonite.expression.builtin.CreateNamedStruct;
import dev.aragonite.expression.unresolved.CallClause;
import dev.aragonite.expression.window.WindowSpec;
import dev.aragonite.plan.Aggregate;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.Filter;
import dev.aragonite.plan.Join;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RecursiveUnion;
import dev.aragonite.plan.RelationLeaf;
import dev.aragonite.plan.SetOperation;
import dev.aragonite.plan.Sort;
import dev.aragonite.plan.Subquery;
import dev.aragonite.plan.Values;
import dev.aragonite.plan.View;
import dev.aragonite.plan.command.Action;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.plan.write.TableWrite;
import dev.aragonite.tree.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Follows the columns of a resolved plan from its tables up. */
final class LineageTracer {
  /** A relation's sources by position, which a reference to it takes over under its own ids. */
  private record Traced(List<Sources> columns, Sources rows) {}

  /** By the identity of a definition, for as long as it lives: a chain of views is traced once. */
  private static final Map<LogicalPlan, Traced> VIEWS = new MapMaker().weakKeys().makeMap();

  /** The aggregates whose value comes from the key of WITHIN GROUP. */
  private static final Set<String> PICK_FROM_ORDER =
      Set.of("percentile_cont", "percentile_disc", "mode");

  private final Map<ExprId, Sources> byId = new HashMap<>();
  private final Map<ExprId, List<Expression>> structs = new HashMap<>();
  private final Map<ExprId, Traced> ctes = new HashMap<>();

  private final List<Lineage> innerWrites = new ArrayList<>();
  private final @Nullable Consumer<View> stopAt;

  /**
   * Makes a tracer.
   *
   * @param stopAt is given each view, which then counts as a table; null to go through views
   */
  LineageTracer(@Nullable Consumer<View> stopAt) {
    this.stopAt = stopAt;
  }

  /** The lineage of a view's definition, under the view's names. */
  Lineage define(View view) {
    return named(view.output(), traced(view.definition()), view.name());
  }

  private static Lineage named(
      List<Attribute> names, Traced traced, @Nullable List<String> output) {
    List<Lineage.Column> columns = new ArrayList<>();
    for (Attribute column : names) {
      columns.add(new Lineage.Column(column.name(), traced.columns.get(columns.size())));
    }
    return new Lineage(columns, traced.rows, output);
  }

  /** A command's writes are one lineage, in which each column has the sources of them all. */
  private Lineage command(Command command) {
    if (command.action() instanceof Action.CreateRelation create && !command.children().isEmpty()) {
      return named(
          command.createdColumns(),
          traced(command.children().get(0)),
          create.head().name().parts());
    }
    List<Lineage> parts = command.children().stream().map(this::own).toList();
    if (parts.stream().map(Lineage::output).distinct().count() > 1) {
      innerWrites.addAll(parts);
      return merged(List.of());
    }
    return merged(parts);
  }

  private static Lineage merged(List<Lineage> parts) {
    Map<String, Sources> columns = new LinkedHashMap<>();
    for (Lineage part : parts) {
      for (Lineage.Column column : part.columns()) {
        columns.merge(
            column.name(), column.sources(), (one, other) -> Sources.union(List.of(one, other)));
      }
    }
    return new Lineage(
        columns.entrySet().stream()
            .map(column -> new Lineage.Column(column.getKey(), column.getValue()))
            .toList(),
        Sources.union(Lists.transform(parts, Lineage::rows)),
        parts.isEmpty() ? null : Util.last(parts).output());
  }

  /**
   * One lineage for each table that the statement writes, its own first; or else that of its rows.
   */
  List<Lineage> trace(LogicalPlan plan) {
    Lineage own = own(plan);
    Map<List<String>, Lineage> tables = new LinkedHashMap<>();
    for (Lineage write : Nodes.concat(List.of(own), innerWrites)) {
      if (write.output() != null) {
        tables.merge(write.output(), write, (one, other) -> merged(List.of(one, other)));
      }
    }
    return tables.isEmpty() ? List.of(own) : List.copyOf(tables.values());
  }

  private Lineage own(LogicalPlan plan) {
    if (plan instanceof Command command) {
      return command(command);
    } else if (plan instanceof TableWrite write) {
      Sources rows = visit(write.child());
      List<Lineage.Column> columns = new ArrayList<>();
      write
          .writtenColumns()
          .forEach((name, values) -> columns.add(new Lineage.Column(name, valuesOf(values))));
      return new Lineage(columns, rows, write.table().getQualifiedName());
    }
    return named(plan.output(), traced(plan), null);
  }

  private Traced traced(LogicalPlan plan) {
    Sources rows = visit(plan);
    return new Traced(plan.output().stream().map(this::valueOf).toList(), rows);
  }

  private Sources adopt(LogicalPlan plan, Traced traced) {
    for (int i = 0; i < traced.columns.size(); i++) {
      byId.put(plan.output().get(i).exprId(), traced.columns.get(i));
    }
    return traced.rows;
  }

  /** Traces the operator's columns, and gives what decides its rows. */
  private Sources visit(LogicalPlan plan) {
    if (plan instanceof TableWrite || plan instanceof Command) {
      innerWrites.add(own(plan));
      return Sources.NONE;
    } else if (plan instanceof CteReference reference) {
      return adopt(plan, requireNonNull(ctes.get(reference.cte().id())));
    } else if (plan instanceof View view && stopAt == null) {
      Traced definition = VIEWS.get(view.definition());
      definition = definition != null ? definition : traced(view.definition());
      VIEWS.put(view.definition(), definition);
      return adopt(plan, definition);
    } else if (plan instanceof RelationLeaf table) {
      if (table instanceof View view && stopAt != null) {
        stopAt.accept(view);
      }
      table
          .output()
          .forEach(
              column ->
                  byId.put(
                      column.exprId(), Sources.of(new SourceColumn(table.name(), column.name()))));
      return Sources.NONE;
    } else if (plan instanceof With with) {
      for (int i = 0; i < with.ctes().size(); i++) {
        ctes.put(with.ctes().get(i).id(), traced(with.children().get(i)));
      }
      return visit(with.body());
    } else if (plan instanceof SetOperation operation) {
      return adopt(
          plan,
          combine(
              plan.children().stream().map(this::traced).toList(),
              operation.kind() == SetOperation.Kind.EXCEPT));
    } else if (plan instanceof RecursiveUnion union) {
      return adopt(plan, recursion(union));
    }
    List<Sources> rows = new ArrayList<>(plan.children().stream().map(this::visit).toList());
    define(plan);
    rows.add(ownRows(plan));
    return Sources.union(rows);
  }

  private static Traced combine(List<Traced> branches, boolean onlyFirstGivesValues) {
    List<Traced> giving = onlyFirstGivesValues ? branches.subList(0, 1) : branches;
    List<Sources> rows = new ArrayList<>(Lists.transform(branches, Traced::rows));
    branches
        .subList(giving.size(), branches.size())
        .forEach(branch -> rows.add(Sources.union(branch.columns).then(Use.FILTER)));
    return new Traced(
        IntStream.range(0, branches.get(0).columns.size())
            .mapToObj(i -> Sources.union(Lists.transform(giving, branch -> branch.columns.get(i))))
            .toList(),
        Sources.union(rows));
  }

  /** A round may move a value to another column, so the step is traced until nothing is added. */
  private Traced recursion(RecursiveUnion union) {
    Traced before = null;
    Traced all = traced(union.left());
    while (!all.equals(before)) {
      before = all;
      ctes.put(union.cte().id(), all);
      all = combine(List.of(all, traced(union.right())), false);
    }
    return all;
  }

  private void define(LogicalPlan plan) {
    for (Expression expression : plan.expressions()) {
      if (expression instanceof Alias alias) {
        byId.put(alias.exprId(), valueOf(alias.child()));
        List<Expression> fields = fieldsOf(alias.child());
        if (fields != null) {
          structs.put(alias.exprId(), fields);
        }
      }
    }
    plan.generatedColumns()
        .forEach(
            (column, values) -> {
              boolean copies = plan instanceof Values;
              byId.put(
                  column.exprId(),
                  valuesOf(values).then(copies ? Use.IDENTITY : Use.TRANSFORMATION));
            });
  }

  private Sources ownRows(LogicalPlan plan) {
    if (plan instanceof Filter) {
      return valuesOf(plan.expressions()).then(Use.FILTER);
    } else if (plan instanceof Join) {
      return valuesOf(plan.expressions()).then(Use.JOIN);
    } else if (plan instanceof Sort) {
      return valuesOf(plan.expressions()).then(Use.SORT);
    }
    return plan instanceof Aggregate aggregate
        ? valuesOf(aggregate.keys()).then(Use.GROUP_BY)
        : Sources.NONE;
  }

  private Sources valuesOf(List<? extends Expression> expressions) {
    return Sources.union(expressions.stream().map(this::valueOf).toList());
  }

  private Sources valueOf(Expression expression) {
    if (expression instanceof NamedExpression named) {
      return byId.getOrDefault(named.exprId(), Sources.NONE);
    } else if (expression instanceof OuterReference outer) {
      return byId.getOrDefault(outer.exprId(), Sources.NONE);
    } else if (expression instanceof Subquery subquery) {
      return subquery(subquery);
    }
    List<Expression> fields = expression instanceof GetField field ? fieldsOf(field.child()) : null;
    if (fields != null) {
      return valueOf(Alias.strip(fields.get(((GetField) expression).ordinal())));
    }
    List<Expression> operands =
        expression instanceof AggregateCall call
                && PICK_FROM_ORDER.contains(call.function().getName().toLowerCase(Locale.ROOT))
            ? Nodes.map(
                call.children(),
                operand ->
                    operand instanceof CallClause clause
                            && clause.role() == CallClause.Role.WITHIN_GROUP
                        ? clause.children().get(0)
                        : operand)
            : expression.children();
    return Sources.union(
        IntStream.range(0, operands.size())
            .mapToObj(
                i ->
                    valueOf(operands.get(i))
                        .then(chooses(expression, i) ? Use.CONDITIONAL : useIn(expression)))
            .toList());
  }

  /** The values of a struct's fields, if this query puts it together. */
  private @Nullable List<Expression> fieldsOf(Expression struct) {
    if (struct instanceof Attribute column) {
      return structs.get(column.exprId());
    } else if (struct instanceof Call call && call.operator().getName().equals("$a whole row")) {
      return fieldsOf(call.children().get(0));
    }
    return OperatorCall.isA(struct, SqlKind.ROW)
            || (struct instanceof CreateNamedStruct named && !named.hasPairs())
        ? struct.children()
        : null;
  }

  /** Whether an operand only picks which of the others is the call's value. */
  private static boolean chooses(Expression expression, int operand) {
    if (!(expression instanceof OperatorCall call) || operand == expression.children().size() - 1) {
      return false;
    } else if (call.operator() == SwitchOperator.INSTANCE) {
      return operand == 0 || operand % 2 == 1;
    }
    return (call.operator().getKind() == SqlKind.CASE || call.operator().getKind() == SqlKind.IF)
        && operand % 2 == 0;
  }

  private static Use useIn(Expression expression) {
    if (expression instanceof CallClause clause) {
      return switch (clause.role()) {
        case FILTER -> Use.FILTER;
        case WITHIN_DISTINCT -> Use.GROUP_BY;
        case WITHIN_GROUP -> Use.SORT;
      };
    } else if (expression instanceof WindowSpec) {
      return Use.WINDOW;
    }
    return expression instanceof AggregateCall ? Use.AGGREGATION : Use.TRANSFORMATION;
  }

  private Sources subquery(Subquery subquery) {
    for (int i = 0; i < subquery.parameters().size(); i++) {
      byId.put(subquery.parameters().get(i), valueOf(subquery.outerValues().get(i)));
    }
    Traced inner = traced(subquery.plan());
    Sources values =
        subquery.form() == Subquery.Form.EXISTS
            ? Sources.NONE
            : Sources.union(Nodes.concat(inner.columns, List.of(valuesOf(subquery.operands()))));
    return Sources.union(
        List.of(
            values.then(
                subquery.form() == Subquery.Form.SCALAR ? Use.IDENTITY : Use.TRANSFORMATION),
            inner.rows));
  }
}
