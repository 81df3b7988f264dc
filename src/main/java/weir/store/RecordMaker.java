package weir.store;

import java.lang.reflect.Constructor;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.DeserializationConfig;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.JacksonModule;
import tools.jackson.databind.deser.SettableBeanProperty;
import tools.jackson.databind.deser.ValueInstantiator;
import tools.jackson.databind.deser.ValueInstantiators;
import tools.jackson.databind.deser.bean.PropertyValueBuffer;
import tools.jackson.databind.introspect.AnnotatedConstructor;
import tools.jackson.databind.module.SimpleModule;

/** Calls a record's constructor by plain reflection. Jackson would generate dozens of classes for each, at every start. */
final class RecordMaker extends ValueInstantiator.Delegating {
    private static final long serialVersionUID = 1L;

    private RecordMaker(ValueInstantiator usual) {
        super(usual);
    }

    static JacksonModule module() {
        return new SimpleModule("records") {
            @Override
            public void setupModule(SetupContext context) {
                context.addValueInstantiators(new ValueInstantiators.Base() {
                    @Override
                    public ValueInstantiator modifyValueInstantiator(
                            DeserializationConfig config, BeanDescription.Supplier bean, ValueInstantiator usual) {
                        return bean.isRecordType() && usual.getWithArgsCreator() instanceof AnnotatedConstructor
                                ? new RecordMaker(usual)
                                : usual;
                    }
                });
            }
        };
    }

    @Override
    public Object createFromObjectWith(
            DeserializationContext context, SettableBeanProperty[] properties, PropertyValueBuffer values) {
        try {
            return ((Constructor<?>) getWithArgsCreator().getMember())
                    .newInstance(values.getParameters(context, properties));
        } catch (ReflectiveOperationException refused) {
            throw context.instantiationException(getValueClass(), refused.getCause());
        }
    }
}
