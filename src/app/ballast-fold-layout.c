#include "app/ballast-fold-layout.h"

struct _BallastFoldLayout
{
  GtkLayoutManager parent_instance;

  int spacing;
  gboolean is_homogeneous;
  gboolean folds;
};

G_DEFINE_FINAL_TYPE (BallastFoldLayout, ballast_fold_layout, GTK_TYPE_LAYOUT_MANAGER)

/* The children that take room, and their widths. */
typedef struct
{
  GtkRequestedSize *sizes;
  int n;
  int per_line;
  /* Of the widest child, and of all in one line. */
  int widest;
  int minimum;
  int natural;
} Cells;

static Cells
measure_cells (BallastFoldLayout *self, GtkWidget *box)
{
  GArray *sizes = g_array_new (FALSE, FALSE, sizeof (GtkRequestedSize));
  Cells cells = { 0 };

  for (GtkWidget *child = gtk_widget_get_first_child (box); child != NULL; child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_should_layout (child))
      {
        GtkRequestedSize size = { child };
        int gap = cells.n++ > 0 ? self->spacing : 0;

        gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &size.minimum_size, &size.natural_size, NULL, NULL);
        g_array_append_val (sizes, size);
        cells.widest = MAX (cells.widest, size.minimum_size);
        cells.minimum += gap + size.minimum_size;
        cells.natural += gap + size.natural_size;
      }
  cells.sizes = (GtkRequestedSize *) (gpointer) g_array_free (sizes, FALSE);
  cells.per_line = cells.n;
  return cells;
}

/* As a box does: first up to the natural widths, and the rest to those that expand. */
static void
share_one_line (Cells *cells, int width)
{
  int rest = gtk_distribute_natural_allocation (width - cells->minimum, cells->n, cells->sizes);
  int n_expanding = 0;

  for (int i = 0; i < cells->n; i++)
    n_expanding += gtk_widget_compute_expand (cells->sizes[i].data, GTK_ORIENTATION_HORIZONTAL);
  for (int i = 0; i < cells->n && n_expanding > 0; i++)
    if (gtk_widget_compute_expand (cells->sizes[i].data, GTK_ORIENTATION_HORIZONTAL))
      cells->sizes[i].minimum_size += rest / n_expanding;
}

/* Leaves each child's width as its minimum size. */
static void
share_width (BallastFoldLayout *self, Cells *cells, int width)
{
  if (!self->folds || (!self->is_homogeneous && cells->minimum <= width))
    {
      share_one_line (cells, MAX (width, cells->minimum));
      return;
    }
  while (cells->per_line > 1 && cells->per_line * (cells->widest + self->spacing) - self->spacing > width)
    cells->per_line = (cells->per_line + 1) / 2;
  for (int i = 0; i < cells->n; i++)
    cells->sizes[i].minimum_size = MAX ((width + self->spacing) / cells->per_line - self->spacing, cells->widest);
}

static GtkRequestedSize
measure_line (const Cells *cells, int first)
{
  GtkRequestedSize line = { 0 };

  for (int i = first; i < MIN (first + cells->per_line, cells->n); i++)
    {
      int minimum = 0;
      int natural = 0;

      gtk_widget_measure (cells->sizes[i].data, GTK_ORIENTATION_VERTICAL, cells->sizes[i].minimum_size, &minimum,
                          &natural, NULL, NULL);
      line.minimum_size = MAX (line.minimum_size, minimum);
      line.natural_size = MAX (line.natural_size, natural);
    }
  return line;
}

static void
ballast_fold_layout_measure (GtkLayoutManager *layout, GtkWidget *box, GtkOrientation orientation, int for_size,
                             int *minimum, int *natural, int *minimum_baseline, int *natural_baseline)
{
  BallastFoldLayout *self = BALLAST_FOLD_LAYOUT (layout);
  Cells cells = measure_cells (self, box);

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *minimum = self->folds ? cells.widest : cells.minimum;
      *natural = cells.natural;
    }
  else
    {
      share_width (self, &cells,
                   for_size >= 0 ? for_size : MAX (cells.natural, cells.n * (cells.widest + self->spacing)));
      *minimum = *natural = 0;
      for (int first = 0; first < cells.n; first += cells.per_line)
        {
          GtkRequestedSize line = measure_line (&cells, first);

          *minimum += (first > 0 ? self->spacing : 0) + line.minimum_size;
          *natural += (first > 0 ? self->spacing : 0) + line.natural_size;
        }
    }
  g_free (cells.sizes);
}

static void
ballast_fold_layout_allocate (GtkLayoutManager *layout, GtkWidget *box, int width, int height, int baseline)
{
  BallastFoldLayout *self = BALLAST_FOLD_LAYOUT (layout);
  Cells cells = measure_cells (self, box);
  g_autofree GtkRequestedSize *lines = g_new0 (GtkRequestedSize, cells.n + 1);
  gboolean is_mirrored = gtk_widget_get_direction (box) == GTK_TEXT_DIR_RTL;
  int n_lines = 0;
  int rest = height + self->spacing;

  share_width (self, &cells, width);
  for (int first = 0; first < cells.n; first += cells.per_line)
    {
      lines[n_lines] = measure_line (&cells, first);
      rest -= lines[n_lines++].minimum_size + self->spacing;
    }
  rest = gtk_distribute_natural_allocation (MAX (rest, 0), n_lines, lines);

  for (int line = 0, y = 0; line < n_lines; line++)
    {
      int its_height = lines[line].minimum_size + rest / n_lines;

      for (int i = line * cells.per_line, x = 0; i < MIN ((line + 1) * cells.per_line, cells.n); i++)
        {
          int its_width = cells.sizes[i].minimum_size;
          GtkAllocation place = { is_mirrored ? width - x - its_width : x, y, its_width, its_height };

          gtk_widget_size_allocate (cells.sizes[i].data, &place, -1);
          x += its_width + self->spacing;
        }
      y += its_height + self->spacing;
    }
  g_free (cells.sizes);
}

static GtkSizeRequestMode
ballast_fold_layout_get_request_mode (GtkLayoutManager *layout, GtkWidget *box)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
ballast_fold_layout_class_init (BallastFoldLayoutClass *klass)
{
  GtkLayoutManagerClass *layout_class = GTK_LAYOUT_MANAGER_CLASS (klass);

  layout_class->get_request_mode = ballast_fold_layout_get_request_mode;
  layout_class->measure = ballast_fold_layout_measure;
  layout_class->allocate = ballast_fold_layout_allocate;
}

static void
ballast_fold_layout_init (BallastFoldLayout *self)
{
}

static void
lay_out (GtkBox *box, gboolean folds)
{
  BallastFoldLayout *self = g_object_new (BALLAST_TYPE_FOLD_LAYOUT, NULL);

  self->folds = folds;
  self->spacing = gtk_box_get_spacing (box);
  self->is_homogeneous = gtk_box_get_homogeneous (box);
  gtk_widget_set_layout_manager (GTK_WIDGET (box), GTK_LAYOUT_MANAGER (self));
}

void
ballast_fold_when_narrow (GtkBox *box)
{
  lay_out (box, TRUE);
}

void
ballast_share_width_first (GtkBox *box)
{
  lay_out (box, FALSE);
}
