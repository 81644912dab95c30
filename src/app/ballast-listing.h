#pragma once

#include "ballast.h"

G_BEGIN_DECLS

/* Which source is wanted, and which figures beside it. */
typedef struct
{
  BallastTrial *trial;
  /* The file as the trial names it, and a line that must be in the listing, or 0. */
  const char *name;
  guint line;
  BallastMeasure measure;
  BallastScale scale;
} BallastListingRequest;

/* What stands beside one line. */
typedef struct
{
  guint line;
  char *figure;
  double share;
  gboolean is_zero;
} BallastListingCost;

/*
 * A source file made ready for a text view, which would stall on too many or too long lines: of a huge file it holds
 * a part, and long lines are cut. Immutable, and counted by references.
 */
typedef struct
{
  BallastListingRequest request;
  BallastSourceFile *file;
  guint n_lines;

  /* Listings of the same part of a file share this very string. */
  GRefString *text;
  guint first_line;
  guint last_line;
  gboolean has_cut_lines;

  /* The costs are those of the part, by line. */
  BallastLineCosts *line_costs;
  GArray *costs;
  guint widest_figure;
  /* The last line that the profile has a cost for, or 0. */
  guint last_measured_line;
} BallastListing;

/* Works in a thread. What @previous holds, if that is not %NULL, is not done again. */
void ballast_listing_load_async (BallastSources *sources, const BallastListingRequest *request,
                                 BallastListing *previous, GCancellable *cancellable, GAsyncReadyCallback callback,
                                 gpointer user_data);
BallastListing *ballast_listing_load_finish (GAsyncResult *result, GError **error);

BallastListing *ballast_listing_ref (BallastListing *self);
void ballast_listing_unref (BallastListing *self);

gboolean ballast_listing_answers (BallastListing *self, const BallastListingRequest *request);

/* Both give %NULL for a line without a cost. */
const BallastListingCost *ballast_listing_get_cost (BallastListing *self, guint line);
char *ballast_listing_explain_cost (BallastListing *self, guint line);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (BallastListing, ballast_listing_unref)

G_END_DECLS
