package dev.aragonite.calcite.map;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.ExprId;
import dev.aragonite.plan.CteReference;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.plan.RecursiveUnion;
import dev.aragonite.plan.View;
import dev.aragonite.plan.command.Command;
import dev.aragonite.plan.unresolved.With;
import dev.aragonite.plan.write.TableWrite;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.prepare.RelOptTableImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Spool;
import org.apache.calcite.rel.logical.LogicalRepeatUnion;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalTableSpool;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.schema.impl.ListTransientTable;

/** The RelNodes of common table expressions and views: one for each, however often it is used. */
final class SharedRelations {
  private final RelMapper mapper;
  private final Map<ExprId, RelNode> ctes = new HashMap<>();
  private final Map<ExprId, RelOptTable> workTables = new HashMap<>();
  private final IdentityHashMap<LogicalPlan, RelNode> views = new IdentityHashMap<>(2);
  private int openDefinitions;
  private int uses;
  private boolean definesVariable;

  SharedRelations(RelMapper mapper) {
    this.mapper = mapper;
  }

  /** Maps the definitions, in order so that a long chain takes no stack, and gives the body. */
  LogicalPlan define(With with) {
    refuseWrites(with);
    for (int i = 0; i < with.ctes().size(); i++) {
      ctes.put(with.ctes().get(i).id(), definition(with.children().get(i)));
    }
    return with.body();
  }

  private RelNode definition(LogicalPlan plan) {
    openDefinitions++;
    RelNode rel = mapper.map(plan);
    openDefinitions--;
    return rel;
  }

  void noteVariable() {
    definesVariable |= openDefinitions > 0;
  }

  boolean sharesVariables() {
    return definesVariable && uses > 1;
  }

  RelNode reference(CteReference reference) {
    uses++;
    ExprId id = reference.cte().id();
    return reference.isInsideDefinition()
        ? LogicalTableScan.create(mapper.cluster(), requireNonNull(workTables.get(id)), List.of())
        : requireNonNull(ctes.get(id));
  }

  RelNode recursion(RecursiveUnion union) {
    // The runtime registers the table under its name, which must not hide another.
    String name = union.cte().name() + "$" + workTables.size();
    RelDataType rowType = ProjectMapper.rowTypeOf(union, mapper);
    RelOptTable table =
        RelOptTableImpl.create(
            null, rowType, new ListTransientTable(name, rowType), ImmutableList.of(name));
    workTables.put(union.cte().id(), table);
    return LogicalRepeatUnion.create(
        spool(union.left(), table), spool(union.right(), table), union.isAll(), table);
  }

  private RelNode spool(LogicalPlan rows, RelOptTable table) {
    RelNode input = RelOptUtil.createCastRel(mapper.map(rows), table.getRowType(), true);
    return LogicalTableSpool.create(input, Spool.Type.LAZY, Spool.Type.LAZY, table);
  }

  RelNode view(View view) {
    uses++;
    RelNode rel = views.get(view.definition());
    if (rel == null) {
      rel = definition(view.definition());
      views.put(view.definition(), rel);
    }
    return rel;
  }

  /** Even a definition that nothing reads must not be passed over if it writes. */
  private static void refuseWrites(With with) {
    for (int i = 0; i < with.children().size(); i++) {
      LogicalPlan part = with.children().get(i);
      if (part instanceof With inner) {
        refuseWrites(inner);
      } else if (part instanceof TableWrite || part instanceof Command) {
        String name = i < with.ctes().size() ? with.ctes().get(i).name() : "";
        throw ErrorClass.UNSUPPORTED_FEATURE
            .at(
                with.origin(),
                "Running " + (name.startsWith("$") ? name.substring(1) : "a write with WITH"))
            .withHelp("The statement can be checked and traced.")
            .toException();
      }
    }
  }
}
