package dev.aragonite.jdbc;

import dev.aragonite.calcite.compat.HiddenFields;
import dev.aragonite.database.Delegation;
import dev.aragonite.engine.Execution;
import dev.aragonite.engine.Remote;
import dev.aragonite.jdbc.StatementPlan.RemoteRole;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.apache.calcite.adapter.enumerable.EnumerableConvention;
import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.jdbc.CalcitePrepare;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.prepare.CalcitePrepareImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelRoot;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.TableModify;
import org.apache.calcite.runtime.Hook;
import org.apache.calcite.sql2rel.StandardConvertletTable;
import org.apache.calcite.tools.Program;

/**
 * Optimizes and compiles a converted statement. Calcite's base class is here for what only it can
 * reach: the materializations and lattices that it hands to the program.
 */
final class Compilation extends CalcitePrepareImpl.CalcitePreparingStmt {
  private final Remote databases = new Delegation();

  Compilation(CalcitePrepare.Context context, CalciteCatalogReader catalog, RelOptCluster cluster) {
    super(
        new CalcitePrepareImpl(),
        context,
        catalog,
        context.getTypeFactory(),
        context.getRootSchema(),
        EnumerableRel.Prefer.ARRAY,
        cluster,
        EnumerableConvention.INSTANCE,
        StandardConvertletTable.INSTANCE);
  }

  RelRoot optimize(RelRoot root) {
    return optimize(
        root,
        getMaterializations(),
        hasLattices(context.getRootSchema()) ? getLattices() : List.of());
  }

  /** Calcite's search would list every schema of every database. */
  private static boolean hasLattices(CalciteSchema schema) {
    return !schema.getLatticeMap().isEmpty()
        || HiddenFields.addedSchemas(schema).stream().anyMatch(Compilation::hasLattices);
  }

  StatementPlan.Code compile(RelRoot logical) {
    RelRoot physical = optimize(logical);
    Hook.PLAN_BEFORE_IMPLEMENTATION.run(physical);
    boolean sorted = !physical.collation.getFieldCollations().isEmpty();
    // Generated code for sequences and some functions finds the catalog here.
    CatalogReader.THREAD_LOCAL.set(catalogReader);
    try {
      return new StatementPlan.Code(
          Execution.bind(physical, context.config().conformance()),
          Map.of(),
          sorted ? List.of(physical.collation) : List.of(),
          roleOf(logical.rel, physical.rel),
          Set.of());
    } finally {
      CatalogReader.THREAD_LOCAL.remove();
    }
  }

  private RemoteRole roleOf(RelNode logical, RelNode physical) {
    if (logical instanceof TableModify write) {
      return write.getTable().unwrap(DataSource.class) != null ? RemoteRole.WRITE : RemoteRole.NONE;
    }
    RelNode source = physical;
    while (source instanceof Calc calc && calc.getProgram().getCondition() == null) {
      source = calc.getInput();
    }
    return databases.isTaken(source) ? RemoteRole.ONE_QUERY : RemoteRole.NONE;
  }

  @Override
  protected Program getProgram() {
    return Execution.program(databases);
  }
}
