# tools/site.sh gathers the pages first.
site_name: vksight
docs_dir: ../../build/site-pages
site_dir: ../../build/site
# So that the site also opens from a folder, with no server.
use_directory_urls: false
theme:
  name: material
  font: false
  features: [navigation.sections]
markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc: {permalink: true}
nav:
  - Start: index.md
  - Guides:
      - docs/files.md
      - docs/embedding.md
      - docs/android.md
      - docs/python.md
      - docs/detector.md
      - docs/training.md
      - docs/opencv.md
      - docs/dlib.md
  - Reference:
      - C API: api/index.html
      - docs/cli.md
      - docs/video.md
      - docs/tracking.md
      - docs/pedestrians.md
      - docs/labels.md
      - docs/models.md
      - docs/hog.md
      - docs/building.md
      - docs/performance.md
      - docs/portability.md
      - Image operators:
          - docs/apply.md
          - docs/chains.md
          - docs/pixels.md
          - docs/reductions.md
          - docs/histograms.md
          - docs/pyramids.md
          - docs/convolution.md
          - docs/edges.md
          - docs/lines.md
          - docs/corners.md
          - docs/orb.md
          - docs/matching.md
          - docs/flow.md
  - The project:
      - CONTRIBUTING.md
      - docs/internals.md
      - docs/testing.md
      - docs/papers.md
