@param String text
<%-- A sentence whose settings, such as name=true, stand out as code. --%>
@for(String part : text.split("(?<= )(?=\\S+=true)|(?<==true)"))@if(part.endsWith("=true"))<code class="command">${part}</code>@else${part}@endif@endfor
