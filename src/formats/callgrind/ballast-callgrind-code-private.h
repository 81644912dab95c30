#pragma once

#include "formats/ballast-paths-private.h"
#include "formats/ballast-text-list-private.h"

G_BEGIN_DECLS

/* The code that a run's files name. Names, files and modules are numbers in its list of texts, and 0 if they are
 * unknown. Slots are BALLAST_NONE until they have values. */

typedef struct
{
  guint32 name;
  guint32 file;
  guint32 module;
  guint32 line;
  gboolean is_line_called; /* otherwise it is only the first with a cost */
  guint32 slot;
  guint32 root_slot;
  guint32 symbol;
  guint32 scope;
} BallastCallgrindFunction;

/* A function as the file tells it apart: by its depth of recursion, and by its callers. */
typedef struct
{
  guint32 function;
  guint32 file;      /* the function's */
  gboolean is_inner; /* it ran inside another call of its function */
} BallastCallgrindNode;

typedef struct
{
  guint32 function;
  guint32 number;
  guint32 file;
  guint32 slot;
} BallastCallgrindLine;

typedef struct
{
  BallastPaths pairs; /* its elements are the functions */
  BallastTextList texts;
  guint unknown; /* the text "???" */
  GArray *functions;
  GArray *nodes;
  GArray *lines;

  /* A unit is a file in a module, and a stretch is a function's code in another file than its own. */
  BallastPairTable unit_of_file;
  BallastPairTable function_of_name; /* and unit */
  BallastPairTable node_of_name;     /* and unit */
  BallastPairTable line_of_function;
  BallastPairTable stretch_of_function;
  BallastPairTable line_of_stretch;
  guint n_units;
  guint n_stretches;
  guint last_pair; /* that was asked for */

  guint32 total_slot;
  gboolean has_calls;
} BallastCallgrindCode;

BallastCallgrindCode *ballast_callgrind_code_new (BallastTrialBuilder *builder);
void ballast_callgrind_code_free (BallastCallgrindCode *self);

/* Only Valgrind appends a function's callers to its @name. */
guint ballast_callgrind_code_ensure_node (BallastCallgrindCode *self, guint name, guint file, guint module,
                                          gboolean is_from_valgrind);
guint ballast_callgrind_code_ensure_line (BallastCallgrindCode *self, const BallastCallgrindNode *node, guint file,
                                          guint number);
guint32 *ballast_callgrind_code_ensure_pair_slot (BallastCallgrindCode *self, guint caller, guint callee);

/* Seals the builder, and adds the scopes of all that has values. */
gboolean ballast_callgrind_code_finish (BallastCallgrindCode *self, GCancellable *cancellable, GError **error);

static inline BallastCallgrindFunction *
ballast_callgrind_function (BallastCallgrindCode *self, guint function)
{
  return &g_array_index (self->functions, BallastCallgrindFunction, function);
}

static inline BallastCallgrindNode *
ballast_callgrind_node (BallastCallgrindCode *self, guint node)
{
  return &g_array_index (self->nodes, BallastCallgrindNode, node);
}

static inline BallastCallgrindLine *
ballast_callgrind_line (BallastCallgrindCode *self, guint line)
{
  return &g_array_index (self->lines, BallastCallgrindLine, line);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastCallgrindCode, ballast_callgrind_code_free)

G_END_DECLS
