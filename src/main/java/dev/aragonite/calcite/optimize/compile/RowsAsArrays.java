package dev.aragonite.calcite.optimize.compile;

import dev.aragonite.calcite.optimize.rewrite.Plans;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.adapter.enumerable.EnumerableTableScan;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.jdbc.JavaRecordType;
import org.apache.calcite.jdbc.JavaTypeFactoryImpl;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Calc;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rel.type.RelRecordType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * The types that code is generated with. A value of a row type is an {@code Object[]} at run time,
 * but Calcite declares variables for it with a record class that it never defines.
 */
final class RowsAsArrays extends JavaTypeFactoryImpl {
  private final JavaTypeFactory host;
  private final Set<RelDataType> valueTypes = new HashSet<>();

  RowsAsArrays(JavaTypeFactory host, RelNode plan) {
    super(host.getTypeSystem());
    this.host = host;
    List<RelNode> nodes = Plans.nodes(plan);
    for (RelNode node : nodes) {
      node.getRowType().getFieldList().forEach(field -> addValueType(field.getType()));
      if (node instanceof Calc calc) {
        calc.getProgram().getExprList().forEach(value -> addValueType(value.getType()));
      } else if (node instanceof Join join) {
        addValueTypes(join.getCondition());
      }
    }
    if (!valueTypes.isEmpty()) {
      nodes.forEach(this::keepRecords);
    }
  }

  private void addValueTypes(RexNode expression) {
    addValueType(expression.getType());
    if (expression instanceof RexCall call) {
      call.getOperands().forEach(this::addValueTypes);
    }
  }

  private void addValueType(RelDataType type) {
    if (type instanceof RelRecordType && !(type instanceof JavaRecordType)) {
      if (valueTypes.add(type)) {
        valueTypes.add(createTypeWithNullability(type, false));
        valueTypes.add(createTypeWithNullability(type, true));
        type.getFieldList().forEach(field -> addValueType(field.getType()));
      }
    } else {
      Stream.of(type.getComponentType(), type.getKeyType(), type.getValueType())
          .filter(Objects::nonNull)
          .forEach(this::addValueType);
    }
  }

  /** These rows really are records, even if some value has the same type. */
  private void keepRecords(RelNode node) {
    if (node instanceof EnumerableTableScan || node instanceof TableFunctionScan) {
      valueTypes.remove(node.getRowType());
    } else if (node instanceof Window window) {
      List<RelDataTypeField> fields = window.getInput().getRowType().getFieldList();
      for (Window.Group group : window.groups) {
        valueTypes.remove(createStructType(group.keys.asList().stream().map(fields::get).toList()));
      }
    }
  }

  /** Each factory numbers its record classes, so two factories would give two of them one name. */
  @Override
  public Type createSyntheticType(List<Type> types) {
    return host.createSyntheticType(types);
  }

  @Override
  public Type getJavaClass(RelDataType type) {
    return valueTypes.contains(type) ? Object[].class : host.getJavaClass(type);
  }
}
