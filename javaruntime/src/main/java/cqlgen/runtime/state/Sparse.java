package cqlgen.runtime.state;

import java.util.Arrays;

/** An object for some of a {@link Slab}'s records. A page that has none takes no memory. */
public final class Sparse<T> {
  private Object[][] pages = {};
  private byte[] counts = {};

  /** Whether no record has ever had one. */
  public boolean isUnused() {
    return pages.length == 0;
  }

  /** Null if the record has none. */
  @SuppressWarnings("unchecked") // Only put stores anything.
  public T get(int id) {
    int page = Slab.pageOf(id);
    return page < pages.length && pages[page] != null ? (T) pages[page][id & Slab.PAGE - 1] : null;
  }

  /** Gives an object to a record that has none. */
  public void put(int id, T value) {
    int page = Slab.pageOf(id);
    if (page >= pages.length) {
      pages = Arrays.copyOf(pages, 2 * page + 1);
      counts = Arrays.copyOf(counts, pages.length);
    }
    if (pages[page] == null) {
      pages[page] = new Object[Slab.PAGE];
    }
    pages[page][id & Slab.PAGE - 1] = value;
    counts[page]++;
  }

  /** Removes a record's object and returns it, or null. */
  public T take(int id) {
    T value = get(id);
    if (value != null) {
      int page = Slab.pageOf(id);
      pages[page][id & Slab.PAGE - 1] = null;
      if (--counts[page] == 0) {
        pages[page] = null;
      }
    }
    return value;
  }
}
