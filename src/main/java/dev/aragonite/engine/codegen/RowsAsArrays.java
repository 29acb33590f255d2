package dev.aragonite.engine.codegen;

import dev.aragonite.calcite.rewrite.Plans;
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
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Window;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.schema.QueryableTable;
import org.apache.calcite.schema.ScannableTable;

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
      collectFields(node.getRowType(), valueTypes);
      Plans.expressions(node).forEach(this::addValueTypes);
    }
    if (!valueTypes.isEmpty()) {
      nodes.forEach(this::keepRecords);
    }
  }

  private void addValueTypes(RexNode expression) {
    collect(expression.getType(), valueTypes);
    if (expression instanceof RexCall call) {
      call.getOperands().forEach(this::addValueTypes);
    }
  }

  private void collectFields(RelDataType row, Set<RelDataType> found) {
    row.getFieldList().forEach(field -> collect(field.getType(), found));
  }

  /** Adds the row types within a type, with either nullability. */
  private void collect(RelDataType type, Set<RelDataType> found) {
    if (!type.isStruct()) {
      Stream.of(type.getComponentType(), type.getKeyType(), type.getValueType())
          .filter(Objects::nonNull)
          .forEach(part -> collect(part, found));
    } else if (found.add(type)) {
      collect(createTypeWithNullability(type, false), found);
      collect(createTypeWithNullability(type, true), found);
      collectFields(type, found);
    }
  }

  /** Leaves alone the rows that really are records, and the objects that a table supplies. */
  private void keepRecords(RelNode node) {
    if (node instanceof TableScan scan
        && (scan.getTable().unwrap(ScannableTable.class) == null
            || scan.getTable().unwrap(QueryableTable.class) != null)) {
      Set<RelDataType> objects = new HashSet<>();
      collectFields(scan.getRowType(), objects);
      // Typing makes copies of these types that differ in nullability, at any depth.
      objects.forEach(
          object -> valueTypes.removeIf(v -> v.getFieldNames().equals(object.getFieldNames())));
    }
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
    return valueTypes.contains(type) && !(type instanceof JavaRecordType)
        ? Object[].class
        : host.getJavaClass(type);
  }
}
