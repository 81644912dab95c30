#include "app/ballast-code-view.h"

#include <adwaita.h>

#include "app/ballast-cost-gutter.h"
#include "app/ballast-style.h"

/* How far down the view a line is put, and how far down it may be without being moved there. */
#define LINE_ALIGNMENT 0.2
#define LOWEST_ALIGNMENT 0.6
#define MARK_TAG "marked-line"

struct _BallastCodeView
{
  GtkSourceView parent_instance;

  BallastCostGutter *gutter;
  BallastListing *listing;
  guint marked_line;
  gboolean must_scroll;
};

G_DEFINE_FINAL_TYPE (BallastCodeView, ballast_code_view, GTK_SOURCE_TYPE_VIEW)

static GtkTextBuffer *
get_buffer (BallastCodeView *self)
{
  return gtk_text_view_get_buffer (GTK_TEXT_VIEW (self));
}

static GtkTextIter
get_cursor (BallastCodeView *self)
{
  GtkTextIter cursor;

  gtk_text_buffer_get_iter_at_mark (get_buffer (self), &cursor, gtk_text_buffer_get_insert (get_buffer (self)));
  return cursor;
}

static void
follow_style (BallastCodeView *self)
{
  if (self->listing == NULL)
    return;

  GtkTextBuffer *buffer = get_buffer (self);
  const char *scheme = adw_style_manager_get_dark (adw_style_manager_get_default ()) ? "Adwaita-dark" : "Adwaita";
  GdkRGBA band = ballast_get_ink (BALLAST_INK_CHOSEN_BAND);

  gtk_source_buffer_set_style_scheme (
      GTK_SOURCE_BUFFER (buffer),
      gtk_source_style_scheme_manager_get_scheme (gtk_source_style_scheme_manager_get_default (), scheme));
  g_object_set (gtk_text_tag_table_lookup (gtk_text_buffer_get_tag_table (buffer), MARK_TAG),
                "paragraph-background-rgba", &band, NULL);
}

static GtkSourceLanguage *
choose_language (const char *path)
{
  /* What GtkSourceView does not know, or takes for another language. C++'s own headers have no ending. */
  static const char *const languages[][2] = {
    { "\\.(f|for|ftn|fpp|f77|f9[05]|f0[38]|f18|cuf)$", "fortran" },
    { "\\.(h|hh|hpp|hxx|hip|inl|ipp|tcc|tpp|txx)$|^[^.]*$", "cpp" },
  };
  GtkSourceLanguageManager *manager = gtk_source_language_manager_get_default ();
  g_autofree char *name = g_filename_display_basename (path);

  for (guint i = 0; i < G_N_ELEMENTS (languages); i++)
    if (g_regex_match_simple (languages[i][0], name, G_REGEX_CASELESS, 0))
      return gtk_source_language_manager_get_language (manager, languages[i][1]);
  return gtk_source_language_manager_guess_language (manager, name, NULL);
}

static void
replace_buffer (BallastCodeView *self)
{
  g_autoptr (GtkSourceBuffer) buffer =
      g_object_new (GTK_SOURCE_TYPE_BUFFER, "enable-undo", FALSE, "highlight-matching-brackets", FALSE, "text",
                    self->listing->text, NULL);

  gtk_source_buffer_set_language (buffer, choose_language (ballast_source_file_get_path (self->listing->file)));
  gtk_text_buffer_create_tag (GTK_TEXT_BUFFER (buffer), MARK_TAG, NULL);

  /* Scrolled back later, while no line has a height yet, the view would take the last line for its first. */
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self)), 0);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self)), 0);
  gtk_text_view_set_buffer (GTK_TEXT_VIEW (self), GTK_TEXT_BUFFER (buffer));
  self->marked_line = 0;
  follow_style (self);
}

static void
tag_marked_line (BallastCodeView *self,
                 void (*change) (GtkTextBuffer *, const char *, const GtkTextIter *, const GtkTextIter *))
{
  GtkTextIter start;
  GtkTextIter end;

  if (self->marked_line < self->listing->first_line || self->marked_line > self->listing->last_line)
    return;

  gtk_text_buffer_get_iter_at_line (get_buffer (self), &start, (int) (self->marked_line - self->listing->first_line));
  end = start;
  gtk_text_iter_forward_line (&end);
  change (get_buffer (self), MARK_TAG, &start, &end);
}

/* The gutter is only drawn, so a screen reader is told the cost of the cursor's line. */
static void
describe_cursor (BallastCodeView *self)
{
  GtkTextIter cursor = get_cursor (self);
  g_autofree char *text =
      ballast_listing_explain_cost (self->listing, self->listing->first_line + gtk_text_iter_get_line (&cursor));

  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text != NULL ? text : "",
                                  -1);
}

void
ballast_code_view_show (BallastCodeView *self, BallastListing *listing, guint marked_line)
{
  g_autoptr (BallastListing) old = g_steal_pointer (&self->listing);

  self->listing = ballast_listing_ref (listing);
  if (old == NULL || old->text != listing->text)
    {
      replace_buffer (self);
      g_signal_connect_object (get_buffer (self), "cursor-moved", G_CALLBACK (describe_cursor), self,
                               G_CONNECT_SWAPPED);
    }

  tag_marked_line (self, gtk_text_buffer_remove_tag_by_name);
  self->marked_line = marked_line;
  tag_marked_line (self, gtk_text_buffer_apply_tag_by_name);
  ballast_cost_gutter_show (self->gutter, listing, marked_line);
  if (old != listing)
    describe_cursor (self);
}

/* The text view measures its lines bit by bit. Those that it has not reached have no height, until it scrolls there. */
static void
measure_around_cursor (BallastCodeView *self)
{
  GtkTextIter cursor = get_cursor (self);
  int height = 0;

  gtk_text_view_get_line_yrange (GTK_TEXT_VIEW (self), &cursor, NULL, &height);
  if (height == 0)
    gtk_text_view_scroll_to_mark (GTK_TEXT_VIEW (self), gtk_text_buffer_get_insert (get_buffer (self)), 0, TRUE, 0,
                                  LINE_ALIGNMENT);
}

/*
 * As lines above are measured, the text view scrolls by their height to stand still, and loses its place if that passes
 * the end of what it has measured. So the scroll bar is given the whole text's height beforehand.
 */
static void
extend_range (BallastCodeView *self, GParamSpec *pspec, GtkAdjustment *adjustment)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), "0");
  int line_height = 0;

  pango_layout_get_pixel_size (layout, NULL, &line_height);

  int height =
      self->listing != NULL ? line_height * (int) (self->listing->last_line - self->listing->first_line + 1) : 0;

  if (gtk_adjustment_get_upper (adjustment) < height)
    gtk_adjustment_set_upper (adjustment, height);
}

static void
watch_range (BallastCodeView *self)
{
  g_signal_connect_object (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self)), "notify::upper",
                           G_CALLBACK (extend_range), self, G_CONNECT_SWAPPED);
}

/* The text view's own smooth scrolling misses the mark while lines above it are being measured. */
static void
jump_to_cursor (BallastCodeView *self)
{
  GtkAdjustment *across = gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self));
  GtkAdjustment *down = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self));
  GtkTextIter cursor = get_cursor (self);
  GdkRectangle at;
  GdkRectangle sight;

  gtk_text_view_get_iter_location (GTK_TEXT_VIEW (self), &cursor, &at);
  gtk_text_view_get_visible_rect (GTK_TEXT_VIEW (self), &sight);
  if (at.y < sight.y || at.y > sight.y + LOWEST_ALIGNMENT * sight.height)
    sight.y = at.y - at.height * (int) (LINE_ALIGNMENT * sight.height / MAX (at.height, 1));
  gtk_adjustment_set_value (down, sight.y);
  gtk_adjustment_set_value (across, at.x < sight.width * 3 / 4 ? 0 : at.x - sight.width / 2);
}

/* The text view carries out a scroll that it has put off only when a line needs measuring. */
static void
have_line_measured (BallastCodeView *self)
{
  GtkTextIter start = get_cursor (self);
  GtkTextIter end = start;
  GtkTextTag *same_size = gtk_text_buffer_create_tag (get_buffer (self), NULL, "scale", 1.0, NULL);

  gtk_text_iter_backward_char (&start);
  gtk_text_iter_forward_char (&end);
  gtk_text_buffer_apply_tag (get_buffer (self), same_size, &start, &end);
  gtk_text_tag_table_remove (gtk_text_buffer_get_tag_table (get_buffer (self)), same_size);
}

static void
ballast_code_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  BallastCodeView *self = BALLAST_CODE_VIEW (widget);

  GTK_WIDGET_CLASS (ballast_code_view_parent_class)->size_allocate (widget, width, height, baseline);
  if (!self->must_scroll)
    return;

  /* A scroll left for the snapshot would move the scroll bar after its layout. */
  measure_around_cursor (self);
  have_line_measured (self);
  GTK_WIDGET_CLASS (ballast_code_view_parent_class)->size_allocate (widget, width, height, baseline);
  jump_to_cursor (self);
  self->must_scroll = FALSE;
}

void
ballast_code_view_reveal_cursor (BallastCodeView *self)
{
  measure_around_cursor (self);
  self->must_scroll = TRUE;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

void
ballast_code_view_go_to_line (BallastCodeView *self, guint line)
{
  GtkTextIter start;

  line = CLAMP (line, self->listing->first_line, self->listing->last_line);
  gtk_text_buffer_get_iter_at_line (get_buffer (self), &start, (int) (line - self->listing->first_line));
  gtk_text_buffer_place_cursor (get_buffer (self), &start);
  ballast_code_view_reveal_cursor (self);
}

static void
ballast_code_view_constructed (GObject *object)
{
  BallastCodeView *self = BALLAST_CODE_VIEW (object);

  G_OBJECT_CLASS (ballast_code_view_parent_class)->constructed (object);

  self->gutter = g_object_new (BALLAST_TYPE_COST_GUTTER, NULL);
  gtk_source_gutter_insert (gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT),
                            GTK_SOURCE_GUTTER_RENDERER (self->gutter), 0);
}

/* In GtkSourceView 5.6, the lines that the gutter drew last hold the view, until the gutter is drawn empty. */
void
ballast_code_view_close (BallastCodeView *self)
{
  GtkSourceGutter *gutter = gtk_source_view_get_gutter (GTK_SOURCE_VIEW (self), GTK_TEXT_WINDOW_LEFT);
  g_autoptr (GtkSnapshot) nothing = gtk_snapshot_new ();

  gtk_source_gutter_remove (gutter, GTK_SOURCE_GUTTER_RENDERER (g_steal_pointer (&self->gutter)));
  gtk_widget_set_visible (GTK_WIDGET (gutter), FALSE);
  GTK_WIDGET_GET_CLASS (gutter)->snapshot (GTK_WIDGET (gutter), nothing);
  g_clear_pointer (&self->listing, ballast_listing_unref);
}

static void
ballast_code_view_finalize (GObject *object)
{
  g_clear_pointer (&BALLAST_CODE_VIEW (object)->listing, ballast_listing_unref);

  G_OBJECT_CLASS (ballast_code_view_parent_class)->finalize (object);
}

static void
ballast_code_view_class_init (BallastCodeViewClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = ballast_code_view_constructed;
  G_OBJECT_CLASS (klass)->finalize = ballast_code_view_finalize;
  GTK_WIDGET_CLASS (klass)->size_allocate = ballast_code_view_size_allocate;
}

static void
ballast_code_view_init (BallastCodeView *self)
{
  g_signal_connect (self, "notify::vadjustment", G_CALLBACK (watch_range), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (follow_style), self,
                           G_CONNECT_SWAPPED);
}
