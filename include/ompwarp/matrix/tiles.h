// What C, C++ and Fortran do with a fragment, given its kind and its elements.
#ifndef OMPWARP_MATRIX_TILES_H
#define OMPWARP_MATRIX_TILES_H

#include "blocks.h"

typedef enum ompw_layout { OMPW_ROW_MAJOR, OMPW_COLUMN_MAJOR } ompw_layout;

// Whether a place's major number is the column.
OMPW_INLINE bool ompw_mma_is_by_columns(unsigned kind) {
  return OMPW_MMA_USE(kind) == OMPW_MMA_c ? OMPW_MMA_IS_TURNED(kind)
                                          : OMPW_MMA_USE(kind) == OMPW_MMA_b;
}

OMPW_INLINE unsigned ompw_mma_coordinate(unsigned kind, unsigned element, bool is_column) {
  ompw_mma_place at = ompw_mma_own_place(kind, element);
  return ompw_mma_is_by_columns(kind) == is_column ? at.major : at.minor;
}

// Whether neighbours in memory differ in their major number.
OMPW_INLINE bool ompw_mma_is_across(unsigned kind, ompw_layout layout) {
  return ompw_mma_is_by_columns(kind) != (layout == OMPW_COLUMN_MAJOR);
}

// How many of a lane's elements at a time are neighbours in memory, up to 16 bytes.
OMPW_INLINE unsigned ompw_mma_piece(unsigned kind, bool is_across) {
  unsigned form = ompw_mma_form(kind), most = 16 / OMPW_MMA_SIZE(OMPW_MMA_TYPE(kind)), piece;
  if (OMPW_MMA_USE(kind) == OMPW_MMA_c)
    piece = form == OMPW_MMA_IN_BLOCKS ? (is_across ? 1 : 2) : is_across ? form : 1;
  else
    piece = is_across                    ? 1
            : form == OMPW_MMA_IN_BLOCKS ? ompw_mma_packing(kind)
                                         : OMPW_MMA_K(kind) / form;
  return piece < most ? piece : most;
}

// The address of an element. Its place is the sum of the lane's and the element's own, which keeps
// the two apart for the optimiser.
OMPW_INLINE char *ompw_mma_address(unsigned kind, const void *tile, size_t stride, bool is_across,
                                   ompw_mma_place at) {
  size_t index = is_across ? at.minor * stride + at.major : at.major * stride + at.minor;
  return (char *)tile + index * OMPW_MMA_SIZE(OMPW_MMA_TYPE(kind));
}

OMPW_INLINE char *ompw_mma_own_address(unsigned kind, const void *tile, size_t stride,
                                       bool is_across, unsigned element) {
  tile = ompw_mma_address(kind, tile, stride, is_across, ompw_mma_own_place(kind, 0));
  return ompw_mma_address(
      kind, tile, stride, is_across,
      ompw_mma_place_of(kind, ompw_mma_form(kind), ompw_mma_lanes(kind), 0, element));
}

// Copies 1 to 16 bytes, which in the tile are aligned to their size.
OMPW_INLINE void ompw_mma_move(void *own, void *in_tile, unsigned bytes, bool stores) {
#define OMPW_MOVE_PIECE(size)                                               \
  case size:                                                                \
    if (stores)                                                             \
      __builtin_memcpy(__builtin_assume_aligned(in_tile, size), own, size); \
    else                                                                    \
      __builtin_memcpy(own, __builtin_assume_aligned(in_tile, size), size); \
    break
  switch (bytes) {
    OMPW_MOVE_PIECE(1);
    OMPW_MOVE_PIECE(2);
    OMPW_MOVE_PIECE(4);
    OMPW_MOVE_PIECE(8);
    OMPW_MOVE_PIECE(16);
  default:
    __builtin_unreachable();
  }
#undef OMPW_MOVE_PIECE
}

OMPW_INLINE void ompw_mma_move_pieces(unsigned kind, void *elements, const void *tile,
                                      size_t stride, bool is_across, bool stores) {
  unsigned size = OMPW_MMA_SIZE(OMPW_MMA_TYPE(kind)), piece = ompw_mma_piece(kind, is_across);
  unsigned count = ompw_mma_count_of(kind);
  OMPW_UNROLL
  for (unsigned element = 0; element < count; element += piece)
    ompw_mma_move((char *)elements + (size_t)element * size,
                  ompw_mma_own_address(kind, tile, stride, is_across, element), piece * size,
                  stores);
}

// The start of row `row` of a block of an operand in blocks, as it lies in memory.
OMPW_INLINE char *ompw_mma_block_row(unsigned kind, const void *tile, size_t stride, bool is_across,
                                     unsigned block, unsigned row) {
  ompw_mma_place at = ompw_mma_place_in_blocks(kind, 0, block * ompw_mma_packing(kind));
  at.major += is_across ? 0 : row, at.minor += is_across ? row : 0;
  return ompw_mma_address(kind, tile, stride, is_across, at);
}

OMPW_INLINE void ompw_mma_load_laid(unsigned kind, void *elements, const void *tile, size_t stride,
                                    bool is_across, ompw_site site) {
  unsigned size = OMPW_MMA_SIZE(OMPW_MMA_TYPE(kind)), lane = ompw_mma_lane(kind);
  unsigned blocks = ompw_mma_count_of(kind) * size / 4, together = blocks < 4 ? blocks : 4;
  bool is_in_blocks = OMPW_MMA_USE(kind) != OMPW_MMA_c &&
                      ompw_mma_form(kind) == OMPW_MMA_IN_BLOCKS &&
                      (is_across ? size == 2 : size < 8);
  ompw_mma_word *words = (ompw_mma_word *)elements;
  if (is_in_blocks && ompw_arch_is_shared(tile)) {
    OMPW_UNROLL
    for (unsigned first = 0; first < blocks; first += together)
      ompw_arch_load_blocks(
          words + first, together,
          ompw_mma_block_row(kind, tile, stride, is_across, first + lane / 8 % together, lane % 8),
          is_across, site);
  } else if (is_in_blocks && is_across) {
    OMPW_UNROLL
    for (unsigned block = 0; block < blocks; block++)
      words[block] =
          ompw_arch_transpose_block(((ompw_mma_word *)ompw_mma_block_row(
                                        kind, tile, stride, true, block, lane / 4))[lane % 4],
                                    site);
  } else {
    ompw_mma_move_pieces(kind, elements, tile, stride, is_across, false);
  }
}

OMPW_INLINE void ompw_mma_check_tile(unsigned kind, const void *tile, size_t stride,
                                     ompw_layout layout, ompw_site site) {
  ompw_mma_check_same(kind, (uintptr_t)tile,
                      "the lanes of a warp pass different addresses for one tile. Pass that of its "
                      "first element in every lane.",
                      site);
  if (!ompw_arch_checks())
    return;
  ompw_mma_check_same(kind, 2 * stride + layout,
                      "the lanes of a warp pass different strides or layouts for one tile.", site);
  unsigned size = OMPW_MMA_SIZE(OMPW_MMA_TYPE(kind));
  bool is_short = size == 1 && OMPW_MMA_LINES(kind) == 8 && ompw_mma_is_across(kind, layout);
  if ((uintptr_t)tile % (is_short ? 8 : 16))
    ompw_arch_stop("a tile is misaligned. Its first element must lie at a multiple of 16 bytes.",
                   site);
  if (stride * size % (is_short ? 8 : 16))
    ompw_arch_stop("a tile has a bad stride. It counts elements, and must come to a multiple of 16 "
                   "bytes: pad the rows or columns.",
                   site);
}

OMPW_INLINE void ompw_mma_load_tile(unsigned kind, void *elements, const void *tile, size_t stride,
                                    ompw_layout layout, ompw_site site) {
  ompw_mma_check_tile(kind, tile, stride, layout, site);
  if (ompw_mma_is_across(kind, layout))
    ompw_mma_load_laid(kind, elements, tile, stride, true, site);
  else
    ompw_mma_load_laid(kind, elements, tile, stride, false, site);
}

OMPW_INLINE void ompw_mma_store_tile(unsigned kind, const void *elements, void *tile, size_t stride,
                                     ompw_layout layout, ompw_site site) {
  ompw_mma_check_tile(kind, tile, stride, layout, site);
  if (ompw_arch_checks() &&
      stride < (layout == OMPW_ROW_MAJOR ? OMPW_MMA_N(kind) : OMPW_MMA_M(kind)))
    ompw_arch_stop("a tile has a bad stride: its rows or columns would overlap. Pass the elements "
                   "from the start of one to the start of the next.",
                   site);
  if (ompw_mma_is_across(kind, layout))
    ompw_mma_move_pieces(kind, (void *)elements, tile, stride, true, true);
  else
    ompw_mma_move_pieces(kind, (void *)elements, tile, stride, false, true);
}

#endif
