from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    field_template_name = "studio/parts/field.html"
