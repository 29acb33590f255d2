package dev.aragonite.engine.codegen;

import org.apache.calcite.adapter.enumerable.EnumerableRel;
import org.apache.calcite.adapter.enumerable.EnumerableRelImplementor;
import org.apache.calcite.adapter.enumerable.JavaRowFormat;
import org.apache.calcite.adapter.enumerable.PhysType;
import org.apache.calcite.adapter.enumerable.PhysTypeImpl;
import org.apache.calcite.adapter.java.JavaTypeFactory;
import org.apache.calcite.linq4j.Enumerable;
import org.apache.calcite.linq4j.tree.BlockBuilder;
import org.apache.calcite.linq4j.tree.Primitive;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The form in which rows pass between separately compiled classes, and to the driver: an array, or
 * the bare value if there is one column.
 */
public final class RowFormats {
  private RowFormats() {}

  public static PhysType standard(EnumerableRelImplementor implementor, RelDataType rowType) {
    return PhysTypeImpl.of(implementor.getTypeFactory(), rowType, JavaRowFormat.ARRAY);
  }

  /** The code of a physical node, with its rows in the standard form. */
  public static EnumerableRel.Result implement(RelNode node, EnumerableRelImplementor implementor) {
    EnumerableRel.Result input =
        ((EnumerableRel) node).implement(implementor, EnumerableRel.Prefer.ARRAY);
    PhysType standard = standard(implementor, node.getRowType());
    if (input.physType.getFormat() == standard.getFormat()) {
      return implementor.result(standard, input.block);
    }
    BlockBuilder block = new BlockBuilder();
    block.add(input.physType.convertTo(block.append("rows", input.block), standard.getFormat()));
    return implementor.result(standard, block.toBlock());
  }

  /** Puts arrays into the standard form. */
  public static Enumerable<?> fromArrays(Enumerable<@Nullable Object[]> rows, RelDataType rowType) {
    return rowType.getFieldCount() == 1 ? rows.select(row -> row[0]) : rows;
  }

  /** A value, cast if that is needed to make it an object of the same class as a type's values. */
  public static RexNode toJavaClassOf(RelDataType type, RexNode value, RexBuilder rexBuilder) {
    RelDataTypeFactory types = rexBuilder.getTypeFactory();
    if (type.isStruct() || sameJavaClass(types, value.getType(), type)) {
      return value;
    }
    RelDataType target = types.createTypeWithNullability(type, value.getType().isNullable());
    return rexBuilder.makeAbstractCast(target, value, false);
  }

  /** Whether values of two types are objects of one class at run time. */
  public static boolean sameJavaClass(
      RelDataTypeFactory types, RelDataType one, RelDataType other) {
    JavaTypeFactory java = (JavaTypeFactory) types;
    return Primitive.box(java.getJavaClass(one)).equals(Primitive.box(java.getJavaClass(other)));
  }
}
