"""The students' course as a static website, which grades in the browser."""
