package dev.aragonite.analysis.rules.objects;

import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.objects.NewInstance;
import dev.aragonite.plan.DeserializeToObject;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;

/**
 * Finds the constructor of each record that a row is read as.
 *
 * <pre>
 * 'NewInstance(Person, name#2, id#1)   =>   NewInstance(Person(String, int), name#2, id#1)
 * </pre>
 */
public final class ResolveNewInstance extends AnalyzerRule<DeserializeToObject> {
  public ResolveNewInstance() {
    super(DeserializeToObject.class, NodeKind.JAVA_OBJECT);
  }

  @Override
  protected LogicalPlan apply(DeserializeToObject plan, AnalysisContext context) {
    return plan.transformExpressionsUp(
        NodeKind.JAVA_OBJECT,
        node ->
            node instanceof NewInstance call && !call.hasConstructor()
                ? resolve(call, context)
                : node);
  }

  private static Expression resolve(NewInstance call, AnalysisContext context) {
    Class<?> target = call.target();
    List<Class<?>> components =
        Arrays.stream(target.getRecordComponents())
            .<Class<?>>map(RecordComponent::getType)
            .toList();
    for (Constructor<?> constructor : target.getDeclaredConstructors()) {
      if (List.of(constructor.getParameterTypes()).equals(components)
          && constructor.trySetAccessible()) {
        return new NewInstance(
            call.origin(), target, call.dataType(), call.children(), constructor);
      }
    }
    return context.reject(
        call,
        ErrorClass.UNSUPPORTED_FEATURE,
        "Making a " + target.getName() + ", whose module does not open it,");
  }
}
