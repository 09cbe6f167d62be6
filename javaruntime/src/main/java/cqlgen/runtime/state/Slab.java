package cqlgen.runtime.state;

import java.util.Arrays;

/**
 * Records of a fixed number of words, which are no objects. Each keeps its id until it is freed.
 * They lie in small pages, so growing copies none, and an empty page gives its memory back.
 */
public final class Slab {
  /** The id of no record, so that a word that is still zero refers to none. */
  public static final int NONE = 0;

  /** One word tells which records of a page are in use. */
  static final int PAGE = Long.SIZE;

  private static final int PAGE_BITS = Integer.numberOfTrailingZeros(PAGE);
  private static final long FULL = -1;

  private final int width;
  private long[][] pages = new long[1][];
  private long[] used = {1L << NONE};
  private int pageCount = 1;

  /** A stack of the pages that are not full. */
  private int[] roomy = {0};

  private int roomyCount = 1;

  /** The last page that was emptied, so that a record that comes and goes allocates nothing. */
  private long[] spare;

  public Slab(int width) {
    this.width = width;
  }

  static int pageOf(int id) {
    return id >>> PAGE_BITS;
  }

  /** The array that has a record's words. */
  public long[] words(int id) {
    return pages[pageOf(id)];
  }

  /** Where in that array they start. */
  public int start(int id) {
    return (id & PAGE - 1) * width;
  }

  public long get(int id, int word) {
    return words(id)[start(id) + word];
  }

  public void set(int id, int word, long value) {
    words(id)[start(id) + word] = value;
  }

  /** Reads a record's first and last word, to bring it into the cache. */
  public long fetch(int id) {
    return get(id, 0) + get(id, width - 1);
  }

  /** Returns the id of a record that is all zeros. */
  public int allocate() {
    if (roomyCount == 0) {
      addPage();
    }
    int page = roomy[roomyCount - 1];
    if (pages[page] == null) {
      pages[page] = spare == null ? new long[PAGE * width] : spare;
      spare = null;
    }
    int place = Long.numberOfTrailingZeros(~used[page]);
    used[page] |= 1L << place;
    roomyCount -= used[page] == FULL ? 1 : 0;
    return page * PAGE + place;
  }

  private void addPage() {
    if (pageCount == pages.length) {
      pages = Arrays.copyOf(pages, 2 * pageCount);
      used = Arrays.copyOf(used, 2 * pageCount);
      roomy = Arrays.copyOf(roomy, 2 * pageCount);
    }
    roomy[roomyCount++] = pageCount++;
  }

  public void free(int id) {
    int page = pageOf(id);
    Arrays.fill(pages[page], start(id), start(id) + width, 0);
    if (used[page] == FULL) {
      roomy[roomyCount++] = page;
    }
    used[page] &= ~(1L << id % PAGE);
    if (used[page] == 0) {
      spare = pages[page];
      pages[page] = null;
    }
  }

  /** All ids are below this. */
  int limit() {
    return pageCount * PAGE;
  }

  /** A bit for each record in use on the page of an id. */
  long inUse(int id) {
    return used[pageOf(id)] & (id < PAGE ? ~(1L << NONE) : FULL);
  }

  /** The least id in use that is above this one, or {@link #NONE}. */
  public int next(int id) {
    long wanted = -2L << id % PAGE;
    for (int page = pageOf(id); page < pageCount; page++) {
      if ((used[page] & wanted) != 0) {
        return page * PAGE + Long.numberOfTrailingZeros(used[page] & wanted);
      }
      wanted = FULL;
    }
    return NONE;
  }
}
