package dev.aragonite.engine.codegen;

import java.lang.reflect.Type;
import java.util.Map;
import org.apache.calcite.DataContext;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.runtime.Bindable;
import org.apache.calcite.runtime.Typed;
import org.apache.calcite.sql.validate.SqlConformance;

/** A plan that is ready to run, any number of times. */
public final class CompiledPlan implements Bindable<Object>, Typed {
  private final RowSource source;
  private final Map<String, Object> stashed;
  private final Class<?> elementType;

  private CompiledPlan(RowSource source, Map<String, Object> stashed, Class<?> elementType) {
    this.source = source;
    this.stashed = stashed;
    this.elementType = elementType;
  }

  public static CompiledPlan of(
      RelNode plan, SqlConformance conformance, PlanCompiler.Assembler assembler) {
    PlanCompiler compiler = new PlanCompiler(plan, conformance, assembler);
    RowSource source = compiler.compile(plan);
    boolean bare = plan.getRowType().getFieldCount() == 1;
    return new CompiledPlan(source, compiler.stashed(), bare ? Object.class : Object[].class);
  }

  @Override
  @SuppressWarnings("unchecked")
  public Enumerable<Object> bind(DataContext context) {
    return (Enumerable<Object>) source.rows(RunContext.start(context, stashed));
  }

  @Override
  public Type getElementType() {
    return elementType;
  }
}
