# Every picture in files/ shows the quarters of fixtures.h. They were made for these tests, with
# ImageMagick, heif-enc and avifenc.
add_module(shape_fixtures support shape shape_helper)
add_tests(shape_fixtures)
