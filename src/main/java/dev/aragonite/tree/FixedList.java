package dev.aragonite.tree;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Function;
import org.apiguardian.api.API;

/**
 * An unmodifiable list over an array. Trees keep all their lists in this one class, so that reading
 * one compiles to an array access; the JDK's lists come in several classes, and copy on every
 * change of hands.
 *
 * @param <E> the type of the elements, none of which is null
 */
@API(status = API.Status.STABLE)
public final class FixedList<E> extends AbstractList<E> implements RandomAccess {
  private static final FixedList<?> EMPTY = new FixedList<>(new Object[0]);

  /** Up to this size a part of a list is copied, which costs less than reading through a view. */
  private static final int MOST_COPIED = 16;

  private final Object[] elements;

  private FixedList(Object[] elements) {
    this.elements = elements;
  }

  @SuppressWarnings("unchecked")
  public static <E> FixedList<E> of() {
    return (FixedList<E>) EMPTY;
  }

  public static <E> FixedList<E> of(E only) {
    // An object that is allocated after its parts takes them without the collector's barriers.
    Object[] elements = {only};
    return new FixedList<>(elements);
  }

  public static <E> FixedList<E> of(E first, E second) {
    Object[] elements = {first, second};
    return new FixedList<>(elements);
  }

  /** A list over the array itself, which the caller gives up. */
  public static <E> FixedList<E> wrap(E[] elements) {
    return new FixedList<>(elements);
  }

  /** The list itself if it is of this class, and otherwise a copy. */
  @SuppressWarnings("unchecked")
  public static <E> FixedList<E> copyOf(List<? extends E> list) {
    if (list instanceof FixedList<?> same) {
      return (FixedList<E>) same;
    }
    return list.isEmpty() ? of() : new FixedList<>(list.toArray());
  }

  @Override
  @SuppressWarnings("unchecked")
  public E get(int index) {
    return (E) elements[index];
  }

  @Override
  public int size() {
    return elements.length;
  }

  @Override
  public boolean isEmpty() {
    return elements.length == 0;
  }

  /** The function's results, or this very list if each result is the element itself. */
  public FixedList<E> map(Function<? super E, ? extends E> function) {
    Object[] mapped = elements;
    for (int i = 0; i < elements.length; i++) {
      E result = function.apply(get(i));
      if (result != elements[i]) {
        mapped = mapped == elements ? toArray() : mapped;
        mapped[i] = result;
      }
    }
    return mapped == elements ? this : new FixedList<>(mapped);
  }

  /** Sets an element of this list, which is the original or else a copy that nobody has seen. */
  FixedList<E> replace(FixedList<E> original, int index, E element) {
    if (element == elements[index]) {
      return this;
    }
    FixedList<E> copy = this == original ? new FixedList<>(toArray()) : this;
    copy.elements[index] = element;
    return copy;
  }

  /** This list and then the other. */
  public FixedList<E> plus(FixedList<E> other) {
    if (isEmpty() || other.isEmpty()) {
      return isEmpty() ? other : this;
    }
    Object[] both = new Object[size() + other.size()];
    System.arraycopy(elements, 0, both, 0, size());
    System.arraycopy(other.elements, 0, both, size(), other.size());
    return new FixedList<>(both);
  }

  @Override
  public List<E> subList(int from, int to) {
    Objects.checkFromToIndex(from, to, size());
    if (to - from == size()) {
      return this;
    } else if (from == to) {
      return of();
    } else if (to - from > MOST_COPIED) {
      return super.subList(from, to);
    }
    Object[] part = new Object[to - from];
    System.arraycopy(elements, from, part, 0, part.length);
    return new FixedList<>(part);
  }

  @Override
  public Object[] toArray() {
    Object[] copy = new Object[elements.length];
    System.arraycopy(elements, 0, copy, 0, copy.length);
    return copy;
  }

  @Override
  public Iterator<E> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < elements.length;
      }

      @Override
      public E next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return get(next++);
      }
    };
  }
}
