#pragma once

#include "model/ballast-types.h"

G_BEGIN_DECLS

/*
 * Turns a piece of a trial into bytes that are the same on every machine, and back. Numbers are little-endian, and a
 * double keeps its bits. The bytes begin with a table of the distinct texts, which the rest refers to by number.
 */
typedef struct _BallastPacker BallastPacker;

BallastPacker *ballast_packer_new (void);

/* Frees @self. */
GBytes *ballast_packer_finish (BallastPacker *self);

void ballast_pack_number (BallastPacker *self, guint32 number);
void ballast_pack_double (BallastPacker *self, double number);

/* @text is nullable, and must last until the packer is finished. */
void ballast_pack_text (BallastPacker *self, const char *text);

/* A copy of @text that lasts so long. */
const char *ballast_packer_keep (BallastPacker *self, const char *text);

/* One number in each element of an array. */
typedef struct
{
  gsize stride;
  gsize offset;
  gsize width;
} BallastField;

#define BALLAST_FIELD(Type, member)                                                                                    \
  ((BallastField){ sizeof (Type), offsetof (Type, member), sizeof ((Type *) NULL)->member })
#define BALLAST_WHOLE(Type) ((BallastField){ sizeof (Type), 0, sizeof (Type) })

/* The lowest bytes of all come first, then the next: bytes of one rank are alike, and so compress well. */
void ballast_pack_field (BallastPacker *self, const void *elements, gsize n_elements, BallastField field);

/* An array of guint32 or of doubles, with its length. */
void ballast_pack_array (BallastPacker *self, GArray *array);

/* Reads bytes that cannot be trusted. After the first fault every call gives 0, or an empty text. */
typedef struct _BallastUnpacker BallastUnpacker;

/* Texts are kept in @texts, which is nullable where there are none. Equal ones have one address. */
BallastUnpacker *ballast_unpacker_new (GBytes *bytes, GStringChunk *texts);

/* Frees @self, and says whether the bytes were all read without a fault. */
gboolean ballast_unpacker_finish (BallastUnpacker *self);

/* It is a fault unless @condition holds. Returns whether there was none so far. */
gboolean ballast_unpacker_require (BallastUnpacker *self, gboolean condition);

guint32 ballast_unpack_number (BallastUnpacker *self);
guint32 ballast_unpack_below (BallastUnpacker *self, guint32 limit);

/* A number of items that follow and take at least @item_size bytes each, so that it is safe to allocate by it. */
guint32 ballast_unpack_count (BallastUnpacker *self, gsize item_size);
double ballast_unpack_double (BallastUnpacker *self);
const char *ballast_unpack_text (BallastUnpacker *self);
const char *ballast_unpack_nullable_text (BallastUnpacker *self);
void ballast_unpack_field (BallastUnpacker *self, void *elements, gsize n_elements, BallastField field);
GArray *ballast_unpack_array (BallastUnpacker *self, guint element_size);

G_END_DECLS
