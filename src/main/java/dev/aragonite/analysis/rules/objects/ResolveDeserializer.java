package dev.aragonite.analysis.rules.objects;

import com.google.common.collect.Lists;
import dev.aragonite.analysis.AnalysisContext;
import dev.aragonite.analysis.AnalyzerRule;
import dev.aragonite.diagnostic.ErrorClass;
import dev.aragonite.diagnostic.Suggestions;
import dev.aragonite.expression.Attribute;
import dev.aragonite.expression.Expression;
import dev.aragonite.expression.GetField;
import dev.aragonite.expression.NameIndex;
import dev.aragonite.expression.Resolver;
import dev.aragonite.expression.objects.NewInstance;
import dev.aragonite.expression.objects.ReadNested;
import dev.aragonite.expression.objects.UnresolvedDeserializer;
import dev.aragonite.expression.objects.UpCast;
import dev.aragonite.plan.DeserializeToObject;
import dev.aragonite.plan.LogicalPlan;
import dev.aragonite.tree.NodeKind;
import dev.aragonite.tree.Origin;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * Binds the expression that reads a row as an object to the plan's output. A record's components
 * find their columns, or a struct's fields, by name; any other class reads the only column.
 *
 * <pre>
 * DeserializeToObject 'Person        DeserializeToObject NewInstance(Person, UpCast(name#2), UpCast(id#1))
 * +- Project [id#1, name#2]     =>   +- Project [id#1, name#2]
 * </pre>
 */
public final class ResolveDeserializer extends AnalyzerRule<DeserializeToObject> {
  public ResolveDeserializer() {
    super(DeserializeToObject.class, NodeKind.JAVA_OBJECT);
  }

  @Override
  protected LogicalPlan apply(DeserializeToObject plan, AnalysisContext context) {
    if (!(plan.deserializer() instanceof UnresolvedDeserializer wanted)) {
      return plan;
    }
    Class<?> target = wanted.target();
    List<Attribute> columns = plan.child().output();
    Expression reader;
    if (target.isRecord()) {
      reader =
          record(
              target,
              Lists.transform(columns, Attribute::name),
              columns::get,
              target.getSimpleName(),
              context);
    } else if (columns.size() == 1) {
      reader = value(target, columns.get(0), columns.get(0).name(), context);
    } else {
      reader =
          context.reject(
              wanted,
              ErrorClass.COLUMN_COUNT_MISMATCH,
              "Reading rows as " + target.getSimpleName(),
              1,
              columns.size());
    }
    return plan.withExpressions(List.of(reader));
  }

  private static Expression record(
      Class<?> target,
      List<String> names,
      IntFunction<Expression> values,
      String path,
      AnalysisContext context) {
    NameIndex index = new NameIndex(List.copyOf(names));
    List<Expression> components = new ArrayList<>();
    for (RecordComponent component : target.getRecordComponents()) {
      String place = path + "." + component.getName();
      int[] found = index.find(component.getName(), context.resolver());
      // Java's names have a case of their own, whatever the connection makes of SQL's.
      found = found.length > 0 ? found : index.find(component.getName(), Resolver.CASE_INSENSITIVE);
      if (found.length == 1) {
        components.add(value(component.getGenericType(), values.apply(found[0]), place, context));
      } else {
        components.add(
            context.reject(
                found.length > 1
                    ? ErrorClass.AMBIGUOUS_COLUMN.at(Origin.NONE, place)
                    : ErrorClass.COLUMN_NOT_FOUND
                        .at(Origin.NONE, place)
                        .withHelp(Suggestions.didYouMean(component.getName(), names))));
      }
    }
    return new NewInstance(
        Origin.NONE, target, context.types().of(SqlTypeName.ANY), components, null);
  }

  private static Expression value(
      Type target, Expression value, String place, AnalysisContext context) {
    RelDataType type = value.dataType();
    if (target instanceof Class<?> plain && plain.isRecord() && type.isStruct()) {
      Expression struct = new ReadNested.Part(type);
      return new ReadNested(
          List.of(
              value,
              record(
                  plain,
                  type.getFieldNames(),
                  i -> GetField.of(Origin.NONE, struct, i, context.types()),
                  place,
                  context)));
    } else if (target instanceof Class<?> plain) {
      return new UpCast(value, plain, place, true);
    } else if (target instanceof ParameterizedType generic) {
      Type[] parts = generic.getActualTypeArguments();
      if (generic.getRawType() == List.class && type.getComponentType() != null) {
        return new ReadNested(
            List.of(
                value,
                value(
                    parts[0],
                    new ReadNested.Part(type.getComponentType()),
                    place + "[]",
                    context)));
      } else if (generic.getRawType() == Map.class
          && type.getKeyType() != null
          && type.getValueType() != null) {
        return new ReadNested(
            List.of(
                value,
                value(parts[0], new ReadNested.Part(type.getKeyType()), place + "[key]", context),
                value(
                    parts[1],
                    new ReadNested.Part(type.getValueType()),
                    place + "[value]",
                    context)));
      }
    }
    return context.reject(value, ErrorClass.CANNOT_UP_CAST, place, target.getTypeName(), type);
  }
}
